"""Finds the secrets that a program would come across on its way through a folder."""

import os

from bellhop.base import paths, tool_folders
from bellhop.base.hints import Callable, Iterator, Sequence
from bellhop.base.slow import fnmatch
from bellhop.guard import rules
from bellhop.guard.paths import dependencies, protected, secret_files, untracked
from bellhop.guard.paths.places import ELSEWHERE, Place, fold, within
from bellhop.guard.paths.walk import NOT_THE_USERS, Folder, ScanRanOut
from bellhop.guard.rulekit.call import Call
from bellhop.shell.values import NAME, UNKNOWN

NOT_DATA = "png jpg jpeg gif svg webp ico woff woff2 ttf map o d rlib rmeta class pyc lock".split()
PLAIN_ENDINGS = tuple(f".{ending}" for ending in (*protected.SOURCE_ENDINGS, *NOT_DATA))
# A file whose name says nothing is opened if it is among this many nearest, or named like settings.
# Past these limits, it is opened only if git does not track it.
MAX_NEAREST = 300
MAX_SETTINGS = 2000


class Scan:
    """A look for secrets under one path, as a program with these habits would meet them."""

    def __init__(self, call: Call, hidden: bool = True, links: bool = False) -> None:
        self.call = call
        self.hidden = hidden  # Whether it looks at names that start with a dot.
        self.links = links  # Whether it follows links.
        self.left_out: list[str] = []  # Names of folders that it does not enter.
        self.is_shown: Callable[[str], bool] = bool  # Whether it could show a file's contents.
        self._nearest_left = MAX_NEAREST
        self._settings_left = MAX_SETTINGS
        self._left_for_git: dict[str, list[tuple[str, Place]]] = {}
        self._dependencies: list[tuple[str, str]] = []  # Each folder as it is named, and really.

    def suspects(self, top: str) -> Iterator[str]:
        """What `found` yields. A scan that cannot settle every file is flagged as doubt."""
        return self.settled(top, self.found(top))

    def settled(self, top: str, found: Iterator[str]) -> Iterator[str]:
        """What one step of the scan finds, with doubt flagged if it runs out."""
        try:
            yield from found
        except ScanRanOut:
            self.call.flag(rules.UNKNOWN_VALUE, f"whether {top} holds a secret")

    def found(self, top: str) -> Iterator[str]:
        """The secrets under `top`, and what the user's rules guard there. Raises ScanRanOut."""
        yield from self.found_by_walking(top)
        yield from self.found_through_git(top)

    def found_through_git(self, top: str) -> Iterator[str]:
        """The second step, for folders with more data files than the first one opens."""
        for named, place in self._left_for_git.pop(top, []):
            yield from self._untracked(named, place)

    def found_by_walking(self, top: str) -> Iterator[str]:
        """The first step. It starts git if the second will need it."""
        place = self.call.locate(top)
        if not place or self.call.context.machine or not os.path.isdir(place.real):
            return
        seen: set[str] = set()
        pending = [(top, place)]
        for named, place in pending:  # Linked folders are added while it runs.
            start = self._start(place)
            if start and start not in seen:
                seen.add(start)
                yield from self._under(named, place, start, pending)
                if self._nearest_left <= 0 or self._settings_left < 0:
                    untracked.ask_early(self.call.context.places, place.real, self.left_out)
                    self._left_for_git.setdefault(top, []).append((named, place))
        self._check_dependencies()

    def _start(self, place: Place) -> str | None:
        """Where to look. A read outside the project is not approved, so it needs no scan."""
        policy = self.call.context.policy
        if place.zone != ELSEWHERE or policy.path_approval(self.call.part, "Read", place):
            return place.real
        if policy.guards_reads or dependencies.is_extension(self.call.context.places, place):
            return place.real
        store = os.path.realpath(paths.bellhop_file("checkpoints"))
        return store if within(store, place.real) else None

    def _under(
        self, top: str, place: Place, start: str, pending: list[tuple[str, Place]]
    ) -> Iterator[str]:
        context = self.call.context
        guards_reads = context.policy.guards_reads
        listing = []
        for folder in context.places.walk.under(start, self.hidden, self.left_out):
            inside = (folder.path + "/").removeprefix(place.real).lstrip("/")
            for name in filter(self._sees, self._candidates(folder)):
                path = os.path.join(top, inside + name)
                if context.places.is_secret_file(f"{folder.path}/{name}") and self.is_shown(path):
                    yield path
            for name in filter(self._sees, folder.links):
                yield from self._link(os.path.join(top, inside + name), pending)
            self._note_dependencies(os.path.join(top, inside), folder)
            if guards_reads:
                listing.append(self._listed(folder, inside))
        if listing:
            names = context.policy.guarded_files(place.real, os.fsencode("".join(listing)))
            yield from (os.path.join(top, name) for name in names)

    def _untracked(self, top: str, place: Place) -> Iterator[str]:
        """The secrets among the files that git does not track, however far from the top."""
        places = self.call.context.places
        names = untracked.under(places, place.real, self.hidden, self.left_out)
        for name in places.walk.in_time(list(filter(self._is_data, names))):
            path = os.path.join(top, name)
            if places.is_secret_file(f"{place.real}/{name}") and self.is_shown(path):
                yield path

    def _is_data(self, path: str) -> bool:
        if path.endswith(PLAIN_ENDINGS) and not protected.has_telling_part(path.lower()):
            return False
        return all(map(self._sees, path.split("/")))

    def _note_dependencies(self, named: str, folder: Folder) -> None:
        for name in tool_folders.DEPENDENCIES.intersection(folder.folders):
            if self._sees(name) and name not in self.left_out:
                self._dependencies.append((os.path.join(named, name), f"{folder.path}/{name}"))

    def _check_dependencies(self) -> None:
        """Packages ship sample keys, so a secret's name among them is only doubt."""
        places = self.call.context.places
        while self._dependencies:
            top, real = self._dependencies.pop()
            for folder in places.walk.under(real, self.hidden, self.left_out):
                named = top + folder.path.removeprefix(real)
                self._note_dependencies(named, folder)
                if any(self.is_shown(f"{named}/{name}") for name in self._secret_names(folder)):
                    raise ScanRanOut

    def _secret_names(self, folder: Folder) -> list[str]:
        if not protected.may_name_secret(fold("/".join(folder.files))):
            return []
        return [
            name for name in filter(self._sees, _data_files(folder)) if _is_named_secret(fold(name))
        ]

    def _listed(self, folder: Folder, inside: str) -> str:
        """For the user's rules: its files, and the folders that only the scan skips."""
        skipped = NOT_THE_USERS.intersection(folder.folders).difference(self.left_out)
        names = [*folder.files, *filter(self._sees, skipped)]
        if not names:
            return ""
        return inside + ("\0" + inside).join(names) + "\0"

    def _is_guarded(self, place: Place) -> bool:
        return self.call.context.policy.path_objection(self.call.part, "Read", place) is not None

    def _sees(self, name: str) -> bool:
        return self.hidden or not name.startswith(".")

    def _candidates(self, folder: Folder) -> list[str]:
        """The files that need a closer look. Among many, few do."""
        nearest = []
        is_all_source = False
        if self._nearest_left:
            data = _data_files(folder)
            nearest, is_all_source = data[: self._nearest_left], not data
            self._nearest_left -= len(nearest)
        if folder.suspects is None:
            folder.suspects = self._suspects_by_name(folder, is_all_source)
        return list(dict.fromkeys(folder.suspects + nearest))

    def _suspects_by_name(self, folder: Folder, is_all_source: bool) -> list[str]:
        if self._is_all_suspect(folder):
            return folder.files
        has_any = protected.has_telling_part if is_all_source else protected.may_name_secret
        if not has_any(fold("/".join(folder.files))):
            return []
        return list(filter(self._has_telling_name, folder.files))

    def _is_all_suspect(self, folder: Folder) -> bool:
        """Whether a file there may be a secret whatever its name is."""
        places = self.call.context.places
        spellings = places.spellings(folder.path)
        if any(os.path.dirname(target) in spellings for target, _ in places.protected_links):
            return True
        return any(map(_holds_secrets, spellings))

    def _has_telling_name(self, name: str) -> bool:
        folded = fold(name)
        if not protected.may_name_secret(folded):
            return False
        if protected.secrecy_of_name(folded) or protected.is_private_key(folded):
            return True
        self._settings_left -= 1
        return self._settings_left >= 0

    def _link(self, path: str, pending: list[tuple[str, Place]]) -> Iterator[str]:
        """A link that is followed counts as what it leads to."""
        if not self.links:
            return
        place = self.call.context.places.locate(path, self.call.cwd)
        if not place or place.zone == ELSEWHERE:
            yield path
        elif os.path.isdir(place.real):
            pending.append((path, place))
        elif self._is_guarded(place) or (self.is_shown(path) and _is_secret_file(self.call, path)):
            yield path


def suspects(call: Call, top: str, links: bool = False, names: Sequence[str] = ()) -> Iterator[str]:
    """Files under `top` that the user's rules guard, and secrets that match `names`, if any."""
    scan = Scan(call, links=links)
    if names:
        scan.is_shown = lambda path: is_named(path, names)
    return scan.suspects(top)


def listing(call: Call, tops: list[str], hidden: bool = True) -> str:
    """What stands for the files under `tops`: a harmless name, unless one may be a secret."""
    places = [call.locate(top) for top in tops]
    if not all(places) or len({place.zone for place in places if place}) != 1:
        return UNKNOWN
    scan = Scan(call, hidden, links=True)
    try:
        if any(_is_secret_file(call, top) or any(scan.found(top)) for top in tops):
            return UNKNOWN
    except ScanRanOut:
        return UNKNOWN
    return os.path.join(tops[0], NAME)


def is_named(path: str, globs: Sequence[str], surely: bool = False) -> bool:
    """Whether a glob may match the file's name or, with `surely`, is certain to."""
    name = os.path.basename(path)
    if surely:
        return any(_matches(name, glob.removeprefix("**/")) for glob in globs if _is_simple(glob))
    return any(_may_match(name, glob) for glob in globs)


def is_excluded(path: str, top: str, globs: Sequence[str]) -> bool:
    """Whether tar or rsync leaves out a file under `top`, by its name or by a folder's."""
    names = [glob.removeprefix("./").rstrip("/") for glob in globs]
    inside = path.removeprefix(top).lstrip("/")
    anywhere = [name for name, glob in zip(names, globs, strict=True) if name == glob.rstrip("/")]
    if inside in names:
        return True
    return any(is_named(part, anywhere, surely=True) for part in inside.split("/"))


def _is_secret_file(call: Call, path: str) -> bool:
    place = call.locate(path)
    if not place or not os.path.isfile(place.real):
        return False
    level = secret_files.secrecy(place.spellings)
    return secret_files.is_secret(place.real, level, call.context.places.root)


def _data_files(folder: Folder) -> list[str]:
    if folder.data_files is None:
        folder.data_files = [name for name in folder.files if not name.endswith(PLAIN_ENDINGS)]
    return folder.data_files


def _is_named_secret(name: str) -> bool:
    return protected.secrecy_of_name(name) == protected.SURE or protected.is_private_key(name)


def _holds_secrets(folder: str) -> bool:
    is_kept_apart = folder.endswith(protected.LIKELY_FOLDERS)
    return is_kept_apart or protected.is_secret_place(folder) or protected.in_key_folder(folder)


def _is_simple(glob: str) -> bool:
    """Whether a glob is about a name alone, and has nothing that programs read differently."""
    last = glob.removeprefix("**/")
    return last.count("{") < 2 and not any(mark in last for mark in ("/", "[", "\\", UNKNOWN))


def _may_match(name: str, glob: str) -> bool:
    folders, _, last = glob.rpartition("/")
    if "{" in folders or UNKNOWN in folders or not _is_simple(last):
        return True
    return _matches(name.lower(), last.lower() or "*")


def _matches(name: str, glob: str) -> bool:
    head, _, rest = glob.partition("{")
    choices, _, tail = rest.partition("}")
    return any(fnmatch.fnmatchcase(name, head + choice + tail) for choice in choices.split(","))
