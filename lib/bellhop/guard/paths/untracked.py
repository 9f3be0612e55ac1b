"""The files that git does not track, ignored ones included. That is where secrets are kept."""

import os

from bellhop.base import git, repository
from bellhop.guard.paths.places import Places
from bellhop.guard.paths.walk import NOT_THE_USERS

GIT_SECONDS = 2.0


def under(places: Places, top: str, hidden: bool, left_out: list[str]) -> list[str]:
    """Their paths from `top`. Outside git and in a nested repository, that is every file."""
    start = top + "/"
    listed = _listing(places, top, left_out)
    if listed is None:
        listed = [start]
    found = []
    for path in filter(lambda path: path.startswith(start), listed):
        if not path.endswith("/"):
            found.append(path)
            continue
        for folder in places.walk.under(path.rstrip("/"), hidden, left_out):
            found += [f"{folder.path}/{name}" for name in folder.files]
    return [path.removeprefix(start) for path in found]


def ask_early(places: Places, top: str, left_out: list[str]) -> None:
    """Starts git, so that its answer is ready by the time that `under` needs it."""
    question = _question(places, top, left_out)
    if question and question not in places.listings and question not in places.asked:
        places.asked[question] = git.start(*question).finish


def _listing(places: Places, top: str, left_out: list[str]) -> list[str] | None:
    question = _question(places, top, left_out)
    if not question:
        return None
    if question not in places.listings:
        ask_early(places, top, left_out)
        places.listings[question] = places.asked.pop(question)(GIT_SECONDS)
    answer = places.listings[question]
    if answer is None:
        return None
    return [f"{question[0]}/{name}" for name in os.fsdecode(answer).split("\0") if name]


def _question(places: Places, top: str, left_out: list[str]) -> tuple[str, ...]:
    """git is asked once for the whole repository, however many folders a call names."""
    root = repository.root(top)
    if not root or not places.can_be_project(root):
        return ()
    skipped = NOT_THE_USERS.union(left_out).difference(top.split("/"))
    excludes = [f"--exclude={name}/" for name in sorted(skipped)]
    return (root, "ls-files", "-z", "--others", *excludes)
