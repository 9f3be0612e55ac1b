"""What git would stage or print that is secret."""

import os

from bellhop.base import git, repository
from bellhop.guard import rules
from bellhop.guard.paths import git_config, secret_files
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

LISTING_SECONDS = 2.0
MAX_OPENED = 2000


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
    names = _would_stage(place.real, pathspecs, forced, tracked_only)
    if names is None and not tracked_only:
        _check_without_git(call, pathspecs, forced)
    for count, name in enumerate(names or []):
        real = os.path.normpath(os.path.join(place.real, name))
        if _is_secret(call, real, may_open=count < MAX_OPENED):
            call.flag(rules.SECRET, name, call.context.places.locate(real, "/"))


def config_holds_credential(call: Call) -> bool:
    """Whether the config that git would read has a token in a URL or a header, or a password."""
    place = call.locate(".")
    if not place:
        return False
    places = call.context.places
    checkout = repository.root(place.real) or place.real
    return git_config.holds_credential(git_config.settings(checkout, places.home))


def _would_stage(
    folder: str, pathspecs: list[str], forced: bool, tracked_only: bool
) -> list[str] | None:
    options = ["--modified"]
    if not tracked_only:
        options.append("--others")
    if not forced:
        options.append("--exclude-standard")
    listing = git.run(
        folder, "ls-files", "-z", *options, "--", *(pathspecs or [":/"]), seconds=LISTING_SECONDS
    )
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


def _is_secret(call: Call, real: str, may_open: bool) -> bool:
    """Of a link, git stages only where it points. Of a deleted file, it stages nothing."""
    places = call.context.places
    level = secret_files.secrecy(places.spellings(real))
    if not (level or may_open) or os.path.islink(real) or not os.path.isfile(real):
        return False
    return secret_files.is_secret(real, level, places.root)
