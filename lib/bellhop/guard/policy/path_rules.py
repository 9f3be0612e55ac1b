"""Matches `Read(...)` and `Edit(...)` rules against paths.

A spelling can have two readings. `/private/**` may start at the project, as in Claude Code, or at
the root. `*` may stop at a slash, as in .gitignore, or be any text. Deny and ask rules take every
reading. An allow rule takes one: a slash starts at the root, anything else at the project, and
`*` is any text.
"""

import os

from bellhop.base.hints import Any, Iterator
from bellhop.base.path_names import within
from bellhop.guard.policy import wildcards
from bellhop.guard.policy.user_rule import ACCESS, UserRule, with_home

GLOB_MARKS = "*?[\\"
SEPARATORS = str.maketrans(dict.fromkeys("*?/\\", "\0"))


class PathPattern:
    """One reading of a rule: a folder, and a pattern for what lies under it."""

    def __init__(self, rule: UserRule, folder: str, rest: str) -> None:
        self.rule = rule
        self.folder = folder
        self.rest = rest  # Empty if the rule names one path, which is then `folder`.
        self.pieces = _literal_pieces(rest)
        self.longest_piece = max(self.pieces, key=len, default="")
        self._gitignore: Any = None

    def allows(self, relative: str) -> bool:
        if not self.rest:
            return not relative
        rest = self.rest.replace("**/", "*/").replace("**", "*")
        without_folders = self.rest.replace("**/", "")
        return wildcards.matches_or_stops_short(rest, relative) or (
            wildcards.matches(without_folders, relative)
        )

    def guards(self, relative: str, path: str) -> bool:
        """`relative` is in lower case, as this pattern is. `path` is the path on the disk."""
        if not self.rest:
            return True
        if not all(piece in relative for piece in self.pieces):
            return False
        # A rule for all that is in a folder also guards the folder, but no file of that name.
        if not relative:
            return self.rest in ("*", "**") and not os.path.isfile(path)
        if wildcards.matches_or_stops_short(self.rest, relative):
            return True
        is_its_folder = self.rest.endswith("/**") and wildcards.matches(self.rest[:-3], relative)
        return (is_its_folder and os.path.isdir(path)) or self._matches_as_in_git(relative, path)

    def words_under(self, folder: str) -> list[bytes] | None:
        """Text that the name of every match in `folder` holds. None if it can have no match."""
        if within(self.folder, folder):
            pieces = [self.folder[len(folder) :].lstrip("/"), *self.pieces]
        elif within(folder, self.folder):
            above = folder[len(self.folder) :]
            pieces = [piece for piece in self.pieces if piece not in above]
        else:
            return None
        # A listing has only its ASCII letters in lower case, and its accents in either spelling.
        words = [max(piece.encode("ascii", "replace").split(b"?"), key=len) for piece in pieces]
        return [word for word in words if word]

    def _matches_as_in_git(self, relative: str, path: str) -> bool:
        if self._gitignore is None:
            # Loading it takes longer than a whole decision, so the tests above come first.
            from pathspec import GitIgnoreSpec

            # For git, `a/**/` is the folders under `a`. pathspec would add the files beside them.
            line = "/" + self.rest
            if line.endswith("/**/"):
                line += "*/"
            try:
                self._gitignore = GitIgnoreSpec.from_lines([line], backend="simple")
            except ValueError:
                self._gitignore = GitIgnoreSpec([], backend="simple")
        if os.path.isdir(path):
            relative += "/"
        return bool(self._gitignore.match_file(relative))


class PathRules:
    """The rules of one effect for one kind of access, by the folder at which each starts."""

    def __init__(self) -> None:
        self._by_folder: dict[str, list[PathPattern]] = {}
        self._last_search: dict[str, tuple[bytes, list[bytes]]] = {}
        self._words: dict[str, list[list[bytes]]] = {}  # By the folder that is searched.

    def __bool__(self) -> bool:
        return bool(self._by_folder)

    def add_allowing(self, rule: UserRule, bases: list[str]) -> None:
        """`bases` are the folders at which a relative rule starts."""
        text = _plain(rule.inner)
        if text.endswith("/"):
            text += "*"
        if rule.inner in ("*", "**") and ACCESS[rule.tool] == "Read":
            text = "/*"  # The project can be read without a rule, so this is about the rest.
        for base in ["/"] if text.startswith("/") else bases:
            folder, rest = _split(base, text, "*")
            real = os.path.realpath(folder)
            # A repository's own link must not carry a relative rule out of the project.
            folder = wildcards.composed(real if within(real, base) else folder)
            self._by_folder.setdefault(folder, []).append(PathPattern(rule, folder, rest))

    def add_guarding(self, rule: UserRule, bases: list[str]) -> None:
        for base, text in _readings(rule.inner, bases):
            # Brackets and question marks may be a pattern, or part of a name, as in `app/[id]`.
            for folder, rest in {_split(base, text, GLOB_MARKS), _split(base, text, "*")}:
                for spelling in {folder, os.path.realpath(folder)}:
                    pattern = PathPattern(rule, wildcards.folded(spelling), rest.lower())
                    self._by_folder.setdefault(pattern.folder, []).append(pattern)

    def allowing(self, path: str) -> Iterator[UserRule]:
        for pattern, relative in self._above(wildcards.composed(path)):
            if pattern.allows(relative):
                yield pattern.rule

    def guarding(self, path: str) -> UserRule | None:
        for pattern, relative in self._above(wildcards.folded(path)):
            if pattern.guards(relative, path):
                return pattern.rule
        return None

    def guarded_in(self, folder: str, listing: bytes) -> Iterator[str]:
        """The guarded names in a listing of `folder`, in which a zero byte parts the names.

        A listing can hold 100,000 names, so it is searched whole for a word that each pattern
        needs, and only the names with that word are matched.
        """
        lowered = listing.lower()
        for word in self._words_to_find(folder, lowered):
            for start, end in _names_with(word, lowered):
                name = os.fsdecode(listing[start:end])
                if self.guarding(os.path.join(folder, name)):
                    yield name

    def _words_to_find(self, folder: str, listing: bytes) -> list[bytes]:
        """One for each pattern that can match. Replay asks about the same listing many times."""
        if self._last_search.get(folder, (None,))[0] != listing:
            counts: dict[bytes, int] = {}
            wanted = self._words_under(wildcards.folded(folder))
            needed = {_rarest_word(words, listing, counts) for words in wanted}
            self._last_search[folder] = listing, sorted(word for word in needed if word is not None)
        return self._last_search[folder][1]

    def _words_under(self, folder: str) -> list[list[bytes]]:
        """The words of each pattern that can match in `folder`."""
        if folder not in self._words:
            patterns = [pattern for group in self._by_folder.values() for pattern in group]
            each = [pattern.words_under(folder) for pattern in patterns]
            self._words[folder] = [words for words in each if words is not None]
        return self._words[folder]

    def _above(self, path: str) -> Iterator[tuple[PathPattern, str]]:
        """Each pattern that may match `path`, and the path from its folder."""
        folder = path
        while self._by_folder:
            relative = path[len(folder) + 1 :]
            for pattern in self._by_folder.get(folder or "/", ()):
                if pattern.longest_piece in relative:
                    yield pattern, relative
            if not folder:
                return
            folder = folder.rpartition("/")[0]


def _plain(written: str) -> str:
    text = with_home(written)
    if text.startswith("//"):
        return "/" + text.lstrip("/")
    return text.removeprefix("./") or "."


def _readings(written: str, bases: list[str]) -> Iterator[tuple[str, str]]:
    """Each folder at which a deny or ask rule may start, with the pattern from there."""
    text = _plain(written)
    if text.startswith("/") or written.startswith("*"):
        yield "/", text
    if text.startswith("/") and text != written:
        return  # `~/x` and `//x` have one reading.
    is_bare_name = "/" not in written.rstrip("/") and not written.startswith("/")
    for base in bases:
        yield base, text
        if is_bare_name and text.strip("./"):
            yield base, "**/" + text


def _split(base: str, text: str, marks: str) -> tuple[str, str]:
    """The path that a pattern spells out, and the rest of it, from the first name with a mark."""
    names = text.lstrip("/").split("/")
    for count, name in enumerate(names):
        if any(mark in name for mark in marks):
            return os.path.normpath(os.path.join(base, *names[:count])), "/".join(names[count:])
    return os.path.normpath(os.path.join(base, *names)), ""


def _literal_pieces(pattern: str) -> list[str]:
    """Text that every matching path holds."""
    if "[" in pattern:
        pattern = pattern.partition("[")[0] + "*" + pattern.rpartition("]")[2].partition("[")[0]
    return [piece for piece in pattern.translate(SEPARATORS).split("\0") if piece]


def _rarest_word(words: list[bytes], listing: bytes, counts: dict[bytes, int]) -> bytes | None:
    """The word that the listing has least often. None if it lacks one of them."""
    for word in reversed(words):  # The end of a path says the most.
        if word not in counts:
            counts[word] = listing.count(word)
        if not counts[word]:
            return None
    return min(words, key=counts.__getitem__, default=b"")


def _names_with(word: bytes, listing: bytes) -> Iterator[tuple[int, int]]:
    """Where each name that holds `word` starts and ends."""
    end = -1
    while end + 1 < len(listing) and (found := listing.find(word, end + 1)) >= 0:
        start = listing.rfind(b"\0", 0, found) + 1
        end = listing.find(b"\0", found)
        if end < 0:
            end = len(listing)
        yield start, end
