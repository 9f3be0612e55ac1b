"""Lists what is in a folder, without following links."""

import os
import stat
from itertools import filterfalse, islice

from bellhop.base.errors import suppress
from bellhop.base.hints import Callable, Iterator
from bellhop.checkpoints import file_state

MAX_ENTRIES = 1000  # Every one costs time before every command.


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


def unknown_to_git(top: str, is_skipped: Callable[[str], bool]) -> list[str]:
    """The nearest folders that git would not make again as they are: empty, or of an odd mode."""
    usual_mode = file_state.default_mode(is_program=True)
    found, pending, seen = [], [top], 0
    for folder in pending:
        with suppress(OSError), os.scandir(folder) as listing:
            entries = list(islice(listing, MAX_ENTRIES - seen))
            if not entries or stat.S_IMODE(os.lstat(folder).st_mode) != usual_mode:
                found.append(folder)
            seen += len(entries)
            inner = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
            pending += filterfalse(is_skipped, inner)
        if seen >= MAX_ENTRIES:
            break
    return [folder for folder in found if folder != top]
