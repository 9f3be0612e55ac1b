"""What an upgrade brings, from the changelog."""

import re

from bellhop import __version__
from bellhop.base import files, state
from bellhop.client import replies
from bellhop.install import source

NOTICE = "upgraded"  # `plugins/launch` shows this state file once, when a session starts.


def since(old_version: str) -> str:
    """The changelog's sections for the releases after `old_version`, up to this one."""
    changelog = files.read_text(str(source.ROOT / "CHANGELOG.md"))
    sections = []
    for section in re.split(r"(?m)^(?=## )", changelog):
        heading = re.match(r"## \[?(\d+(?:\.\d+)*)", section)
        if heading and _number(old_version) < _number(heading[1]) <= _number(__version__):
            sections.append(section.strip())
    return _without_markup("\n\n".join(sections))


def describe(old_version: str) -> str:
    if not (changed := since(old_version)):
        return f"Bellhop went from {old_version} to {__version__}."
    return f"Bellhop went from {old_version} to {__version__}. What changed:\n\n{changed}"


def tell_next_session(old_version: str) -> None:
    """For an upgrade in the background, whose output nobody sees."""
    state.try_write(NOTICE, replies.tell_user(describe(old_version)))


def _number(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def _without_markup(markdown: str) -> str:
    plain = re.sub(r"(?m)^#+ ", "", markdown).replace("**", "")
    return re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", plain)
