"""Lists what is in a folder, without following links."""

import os
from itertools import islice

from bellhop.base.errors import suppress
from bellhop.base.hints import Callable, Iterator


def walk(top: str, is_skipped: Callable[[str], bool] = lambda folder: False) -> Iterator[str]:
    """`top` and all that is in it, nearest first. A folder that cannot be read counts as empty."""
    yield top
    if os.path.islink(top):
        return
    pending = [top]
    for folder in pending:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield entry.path
                elif not is_skipped(entry.path):
                    pending.append(entry.path)
                    yield entry.path


def first(count: int, top: str, is_skipped: Callable[[str], bool] = lambda _: False) -> list[str]:
    """The first `count` paths of a walk."""
    return list(islice(walk(top, is_skipped), count))


def empty_ones_in(top: str, most_tried: int) -> list[str]:
    with suppress(OSError), os.scandir(top) as entries:
        inner = (entry.path for entry in entries if entry.is_dir(follow_symlinks=False))
        return [folder for folder in islice(inner, most_tried) if first(2, folder) == [folder]]
    return []
