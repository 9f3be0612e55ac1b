"""The places that a command may not change unasked: settings, hooks and keys."""

import os

from bellhop.guard.paths import protected
from bellhop.guard.paths.places import TEMP, Place, fold, within
from bellhop.guard.rulekit.call import Call


def is_settings(call: Call, place: Place) -> bool:
    """Whether it says what Claude Code, Bellhop or git may do."""
    places = call.context.places
    if any(protected.is_settings(spelling, places.claude_dir) for spelling in place.spellings):
        return True
    hooks = places.hook_folders(place.real)
    return within(fold(place.real), *hooks) or _is_in_bare_repository(place.real)


def is_among_keys(call: Call, place: Place, making_folder: bool = False) -> bool:
    """Whether a write there could change the user's keys, or who may log in."""
    if place.zone == TEMP and not within(place.named, call.context.places.home):
        return False
    inside = [path for path in place.spellings if protected.in_key_folder(path)]
    name = os.path.basename(fold(place.real))
    if name.startswith("known_hosts") or (making_folder and name in protected.KEY_FOLDERS):
        return False
    return bool(inside)


def _is_in_bare_repository(real: str) -> bool:
    """Whether it is a hook or the config of a repository whose folder is not called `.git`."""
    folders = real.split("/")
    for index, name in enumerate(folders):
        if name.lower() in protected.GIT_SETTINGS:
            above = "/".join(folders[:index])
            if os.path.isfile(f"{above}/HEAD") and os.path.isdir(f"{above}/objects"):
                return True
    return False
