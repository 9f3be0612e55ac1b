"""Logs to `tail`. Each line is one append, so that hooks running at once never interleave."""

import os
import sys
import time

from bellhop.base import files, paths, text
from bellhop.base.errors import suppress
from bellhop.base.slow import fcntl

ROTATE_BYTES = 5_000_000
OLD_FILES = 3
FIELD_LIMIT = 2000


def debug(source: str, message: str) -> None:
    append("debug.log", source, message)


def error(source: str) -> None:
    """Logs the exception being handled, and the last places it passed, the innermost first."""
    import traceback

    kind, failure, trace = sys.exc_info()
    places = [
        "/".join(f"{at.f_code.co_filename}:{line}".split("/")[-2:])
        for at, line in traceback.walk_tb(trace)
    ]
    what = text.shorten(_clean(f"{kind and kind.__name__}: {failure}"), FIELD_LIMIT // 4)
    debug(source, f"error: {what} (at {' < '.join(places[:-7:-1])})")


def append(name: str, *fields: str) -> None:
    """Writes the time and `fields`, masked and separated by tabs. A failure stops nothing."""
    line = "\t".join([time.strftime("%Y-%m-%d %H:%M:%S"), *map(_clean, fields)]) + "\n"
    with suppress(OSError):
        path = paths.hooks_file(name)
        descriptor = files.open_private(path, os.O_RDWR | os.O_APPEND)
        try:
            size = os.fstat(descriptor).st_size
            if size and os.pread(descriptor, 1, size - 1) != b"\n":
                line = "\n" + line  # A full disk cut the last line short.
            if size + os.write(descriptor, line.encode()) > ROTATE_BYTES:
                _rotate(path, descriptor)
        finally:
            os.close(descriptor)


def generations(name: str) -> list[str]:
    """The files of a log, oldest first."""
    path = paths.hooks_file(name)
    return [*(f"{path}.{age}" for age in range(OLD_FILES, 0, -1)), path]


def _clean(field: str) -> str:
    return text.visible(text.shorten(text.masked_start(field, FIELD_LIMIT), FIELD_LIMIT))


def _rotate(path: str, descriptor: int) -> None:
    from itertools import pairwise

    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    if not os.path.samestat(os.fstat(descriptor), os.stat(path)):
        return  # Another hook has just rotated it.
    names = generations(os.path.basename(path))
    # Shifting only up to a gap means that a rotation killed half-way drops nothing extra.
    gap = max((index for index, name in enumerate(names) if not os.path.exists(name)), default=0)
    for older, newer in pairwise(names[gap:]):
        os.replace(newer, older)
