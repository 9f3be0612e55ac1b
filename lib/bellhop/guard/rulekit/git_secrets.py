"""What git would stage or print that is secret."""

import os

from bellhop.base import repository
from bellhop.guard import rules
from bellhop.guard.paths import git_config, protected
from bellhop.guard.paths.places import PROJECT, fold
from bellhop.guard.paths.walk import ScanRanOut
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

LISTING_SECONDS = 2.0


def is_in_project_repository(call: Call) -> bool:
    """Whether git would work on the project. A repository at the home folder is never that."""
    place = call.locate(".")
    if not place or place.zone != PROJECT:
        return False
    root = repository.root(place.real)
    return not root or call.context.places.can_be_project(root)


def check_staged(
    call: Call, pathspecs: list[str], forced: bool = False, tracked_only: bool = False
) -> None:
    """Flags each secret that `git add` would stage. With no pathspec, that is anywhere."""
    place = call.locate(".")
    if not place or call.context.machine:
        return
    if not all(map(values.is_known, pathspecs)):
        pathspecs = []
    folder = place.real
    while not os.path.isdir(folder):  # An earlier part may make it. For now it holds nothing.
        folder, name = os.path.split(folder)
        pathspecs = [os.path.join(name, pathspec) for pathspec in pathspecs]
    names = _would_stage(call, folder, pathspecs, forced, tracked_only)
    if names is None and not tracked_only:
        _check_without_git(call, pathspecs, forced)
    _check_files(call, folder, names or [])


def _check_files(call: Call, folder: str, names: list[str]) -> None:
    """Of a link, git stages only where it points. Of a deleted file, it stages nothing."""
    places = call.context.places
    telling_first = sorted(names, key=lambda name: not protected.may_name_secret(fold(name)))
    try:
        for name in places.walk.in_time(telling_first):
            real = os.path.normpath(os.path.join(folder, name))
            if os.path.isfile(real) and not os.path.islink(real) and places.is_secret_file(real):
                call.flag(rules.SECRET, name, places.locate(real, "/"))
    except ScanRanOut:
        call.flag(rules.UNKNOWN_VALUE, "there are too many files to check for secrets")


def config_holds_credential(call: Call) -> bool:
    """Whether the config that git would read has a token in a URL or a header, or a password."""
    place = call.locate(".")
    if not place:
        return False
    places = call.context.places
    checkout = repository.root(place.real) or place.real
    return git_config.holds_credential(git_config.settings(checkout, places.home))


def _would_stage(
    call: Call, folder: str, pathspecs: list[str], forced: bool, tracked_only: bool
) -> list[str] | None:
    from bellhop.base import git  # Only `git add` and `git commit` wait for it to load.

    words = ["ls-files", "-z", "--modified"]
    if not tracked_only:
        words.append("--others")
    if not forced:
        words.append("--exclude-standard")
    words += ["--", *(pathspecs or [":/"])]
    listings = call.context.places.listings
    question = (folder, *words)
    if question not in listings:
        listings[question] = git.run(*question, seconds=LISTING_SECONDS)
    listing = listings[question]
    if listing is None:
        return None
    return [os.fsdecode(name) for name in listing.split(b"\0") if name]


def _check_without_git(call: Call, pathspecs: list[str], forced: bool) -> None:
    """With no answer from git, as before `git init`, any secret that is there may be staged."""
    for top in pathspecs or [repository.root(call.cwd) or "."]:
        for path in folder_scan.suspects(call, top):
            if forced:
                call.flag(rules.SECRET, path, call.locate(path))
            elif not path.endswith(".git/config"):
                call.flag(rules.UNKNOWN_VALUE, f"whether git ignores {path}")
