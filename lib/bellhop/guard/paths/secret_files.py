"""Decides whether a file on this disk is a secret, from its name and from what it holds."""

import os

from bellhop.base import tool_folders
from bellhop.guard.paths import contents, git_config, protected
from bellhop.guard.paths.protected import DOUBTFUL, LIKELY, SURE

TEST_FOLDERS = {"test", "tests", "__tests__", "testdata", "fixtures", "__fixtures__", "spec"}
# Source files hold made-up tokens more often than real ones, but for those with such names.
SETTINGS_WORDS = ("secret", "cred", "config", "settings", "env")
SETTINGS_STEM_ENDS = tuple("key keys token tokens password passwords auth private".split())
SETTINGS_FOLDERS = {"config", "settings", "environments", "initializers"}
KEY_LISTS = ("keys", "apikeys", "api_keys", "api-keys")
DOUBTFUL_BYTES = 1024 * 1024


def secrecy(spellings: set[str]) -> int:
    """The most that any of a file's names says."""
    if any(map(protected.is_private_key, spellings)):
        return SURE
    return max(map(protected.secrecy, spellings))


def is_secret(real: str, level: int, root: str | None) -> bool:
    """Whether an existing file is a secret. `level` is what its names say."""
    if level == SURE:
        return True
    if real.endswith("/.git/config"):
        return git_config.holds_credential(git_config.settings_in(real))
    if level < DOUBTFUL:
        return is_worth_opening(real, root) and contents.holds_secret(contents.head(real) or "")
    return _bears_out_its_name(real, level)


def _bears_out_its_name(real: str, level: int) -> bool:
    text = contents.head(real, DOUBTFUL_BYTES)
    if text is None or os.path.getsize(real) > DOUBTFUL_BYTES:
        return True
    if real.rpartition(".")[2] in protected.SOURCE_ENDINGS:
        return contents.holds_secret(text) or contents.may_hold_secret(_quoted_settings(text))
    if level == LIKELY:
        return contents.may_hold_unnamed_secret(text)
    lists_keys = os.path.basename(real).lower().partition(".")[0] in KEY_LISTS
    return contents.may_hold_secret(text) or (lists_keys and contents.has_random_word(text))


def is_sample(real: str, root: str | None) -> bool:
    """Whether the file is among the project's tests."""
    if not root or not real.startswith(root + "/"):
        return False
    return not TEST_FOLDERS.isdisjoint(real.removeprefix(root).split("/"))


def is_sample_key(real: str, root: str | None) -> bool:
    """Whether a data file among the tests holds a private key, which may be a real one."""
    if not is_sample(real, root) or real.rpartition(".")[2] in protected.SOURCE_ENDINGS:
        return False
    return contents.has_private_key(contents.head(real) or "")


def is_worth_opening(real: str, root: str | None) -> bool:
    """Whether a file whose name says nothing could still be one of the user's secrets."""
    *folders, name = real.lower().split("/")
    if real.startswith(("/proc/", "/sys/", "/dev/")) or is_sample(real, root):
        return False
    if not tool_folders.DEPENDENCIES.isdisjoint(folders):
        return False
    if name.rpartition(".")[2] in protected.SOURCE_ENDINGS:
        return "test" not in name and _may_be_settings(folders[-1], name)
    return True


def _may_be_settings(folder: str, source_name: str) -> bool:
    if folder in SETTINGS_FOLDERS or any(word in source_name for word in SETTINGS_WORDS):
        return True
    return source_name.rpartition(".")[0].endswith(SETTINGS_STEM_ENDS)


def _quoted_settings(source: str) -> str:
    """The lines of source code that set something to plain text. Others only pass a secret on."""
    lines = (line for line in source.splitlines() if line.rstrip(",; ").endswith(('"', "'")))
    return "\n".join(line for line in lines if "=" in line or ":" in line)
