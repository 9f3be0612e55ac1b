"""What the guard knows of programs: one module for each family, with a table named PROGRAMS."""

from bellhop.base import lazy
from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.rulekit import argument_order, help_requests
from bellhop.guard.rulekit.call import Call, Handler

lazy.load_modules_on_use(__name__)

# The families of the utilities that come in a GNU and a BSD version.
UTILITIES = ("core", "filters", "files", "search")
_tables: dict[str, dict[str, Handler]] = {}


def find(name: str) -> Handler | None:
    """What examines a call of a program, or None for one that no table knows."""
    family = index.family_of(name)
    if not family:
        return None
    program = index.usual_name(name)

    def examine(call: Call) -> None:
        if call.args[-1:] == ["--help"] and help_requests.is_harmless(program, call.args[:-1]):
            call.flag(rules.READ)
            return
        handler = table(family)[program]
        handler(call)
        if family in UTILITIES and _may_have_late_option(call.argv[1:]):
            argument_order.check_other_order(call, handler)

    return examine


def table(family: str) -> dict[str, Handler]:
    """A family's handlers, by each name that they have. Only that family is imported."""
    if family not in _tables:
        module = __import__(f"{__name__}.{family}", fromlist=["PROGRAMS"])
        rows: dict[str, Handler] = module.PROGRAMS
        _tables[family] = {name: rows[names] for names in rows for name in names.split()}
    return _tables[family]


def _may_have_late_option(words: list[str]) -> bool:
    has_operand = False
    for word in words:
        if word == "-" or not word.startswith("-"):
            has_operand = True
        elif has_operand:
            return True
    return False
