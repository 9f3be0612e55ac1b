"""Says how much a folder holds, as far as that can be counted in a moment."""

import os
import time

SECONDS = 0.1


def count_files(folder: str) -> tuple[int, bool]:
    """How many files are under the folder, and whether all were counted."""
    deadline = time.monotonic() + SECONDS
    count, is_whole, pending = 0, True, [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    if time.monotonic() > deadline:
                        return count, False
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        count += 1
        except OSError:
            is_whole = False
    return count, is_whole


def describe(count: int, is_whole: bool) -> str:
    """Such as "(1,204 files)". Empty if nothing could be counted."""
    if not count:
        return ""
    files = "1 file" if count == 1 else f"{count:,} files"
    return f"({files})" if is_whole else f"(at least {files})"
