"""Lists what is in a folder, without following links."""

import os
from itertools import islice

from bellhop.base.errors import suppress
from bellhop.base.hints import Callable, Iterator

FEW = 8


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
    """The folders directly in `top` that hold no file, with the few folders that they may hold."""
    found = []
    with suppress(OSError), os.scandir(top) as entries:
        inner = (entry.path for entry in entries if entry.is_dir(follow_symlinks=False))
        for folder in islice(inner, most_tried):
            paths = first(FEW, folder)
            if len(paths) < FEW and all(map(os.path.isdir, paths)):
                found += paths
    return found
