"""The copy of the plugins that the client loads.

It lies outside the runtime, so that `launch` is still there to say that the runtime is missing.
"""

from pathlib import Path

from bellhop.base import paths
from bellhop.install import runtime, source


def folder() -> Path:
    return Path(paths.bellhop_file("marketplace"))


def is_current() -> bool:
    return source.read(folder(), ".") == source.marketplace()


def matches_runtime() -> bool:
    return not runtime.link().exists() or source.read(folder(), ".") == source.marketplace(
        runtime.link()
    )


def install() -> None:
    """Replaces each file in one step, because open sessions run these."""
    wanted = source.marketplace()
    draft = folder() / "draft"
    for name, data in wanted.items():
        (folder() / name).parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.chmod(source.mode(data))
        draft.replace(folder() / name)
    for name in source.read(folder(), ".").keys() - wanted.keys():
        (folder() / name).unlink()
