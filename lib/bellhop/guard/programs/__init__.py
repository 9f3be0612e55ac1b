"""What the guard knows of programs: one module for each family, with a table named PROGRAMS."""

from functools import cache

from bellhop.guard.programs import index
from bellhop.guard.rulekit.call import Handler


def find(name: str) -> Handler | None:
    """A program's handler. Only its own family is imported."""
    family = index.family_of(name)
    if not family:
        return None
    return table(family)[index.usual_name(name)]


@cache
def table(family: str) -> dict[str, Handler]:
    """A family's handlers, by each name that they have."""
    module = __import__(f"{__name__}.{family}", fromlist=["PROGRAMS"])
    rows: dict[str, Handler] = module.PROGRAMS
    return {name: handler for names, handler in rows.items() for name in names.split()}
