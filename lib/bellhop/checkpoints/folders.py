"""Lists what is in a folder, without following links."""

import os

from bellhop.base.hints import Callable, Iterator


def walk(top: str, is_skipped: Callable[[str], bool] = lambda folder: False) -> Iterator[str]:
    """`top` and all that is in it, nearest first. A folder that cannot be read counts as empty."""
    yield top
    if os.path.islink(top):
        return
    pending = [top]
    for folder in pending:
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            if is_folder and is_skipped(entry.path):
                continue
            if is_folder:
                pending.append(entry.path)
            yield entry.path
