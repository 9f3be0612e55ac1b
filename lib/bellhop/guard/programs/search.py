"""grep and ripgrep, which search the contents of files."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import contents, protected
from bellhop.guard.paths.places import ELSEWHERE
from bellhop.guard.rulekit import folder_scan, ignored, patterns
from bellhop.guard.rulekit.access import read, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always
from bellhop.shell.values import NAME

PATTERNS = "-e --regexp"
LISTS = "-l --files-with-matches --files-without-match"
SHOWS_NO_LINES = LISTS + " -c --count --count-matches -q --quiet --silent"
PLAIN = """
    -i -n -w -x -o -s -H -h -F -P -I -a -v --ignore-case --line-number --word-regexp --line-regexp
    --only-matching --fixed-strings --with-filename --no-filename --no-messages --invert-match
"""
SHARED: Options = {
    PATTERNS + " -A -B -C -m --max-count --after-context --before-context": text,
    "-f --file": read,
    SHOWS_NO_LINES + PLAIN: FLAG,
}
GREP: Options = SHARED | {
    "--include --exclude --exclude-dir -d --directories -D --devices --label --context": text,
    "--color --recursive -r -R -E -G -L --extended-regexp --perl-regexp": FLAG,
}
RIPGREP: Options = SHARED | {
    "-g --glob --iglob -t --type -T --type-not -r --replace -M -j -E -d --context": text,
    "--max-depth --max-columns --max-filesize --color --sort": text,
    "--pre --hostname-bin --pager": rules.INLINE_CODE,
    "--files --type-list --hidden --no-heading --smart-case --no-ignore -u -S -N -U": FLAG,
}
SHOWS_HIDDEN = "--hidden -u --unrestricted -. -g --glob --iglob -t --type"
SOURCE_TYPES = set("py js ts go rust java c cpp swift kotlin md html css".split())
MAX_COMPARED_BYTES = 1024 * 1024
MAX_SECRETS = 50


class Search:
    """One call of grep or ripgrep."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.is_grep = "grep" in call.name
        self.given = Arguments(call, GREP if self.is_grep else RIPGREP, read)
        self.patterns = self.given.values(PATTERNS)
        self.paths = self.given.operands
        if not self.given.has(PATTERNS + " -f --file --files --type-list"):
            self.patterns, self.paths = self.paths[:1], self.paths[1:]
        if not self.paths and self.is_recursive and (self.is_grep or not call.stdin):
            self.paths = ["."]

    @property
    def is_recursive(self) -> bool:
        if not self.is_grep or self.given.has("-r -R -d --directories --recursive"):
            return True
        return self._has_unlisted("--rec", "--der", "--dir")

    @property
    def shows_hidden(self) -> bool:
        return self.is_grep or self.given.has(SHOWS_HIDDEN)

    @property
    def shows_lines(self) -> bool:
        """An option that is not listed may take the next as its value, or overrule it."""
        is_quiet = self.given.has(SHOWS_NO_LINES) or (self.is_grep and self.given.has("-L"))
        return not is_quiet or self._has_unlisted("--")

    def output(self) -> str | None:
        """What stands for its output, if that is a list of harmless names."""
        if self.given.has("--files -l --files-with-matches") and self.call.is_piped:
            return folder_scan.listing(self.call, self.paths or ["."], self.shows_hidden)
        picks_lines = not self.paths and set(self.given.given) <= {"-v", "-i", "-E", "-F", "-e"}
        if picks_lines and self.call.stdin.endswith(NAME):
            return self.call.stdin
        return None

    def secrets_shown(self) -> list[str]:
        """`grep -r KEY .` prints a line of .env, and `grep -r TODO .` does not."""
        follows = "-R -S --dereference-recursive" if self.is_grep else "-L --follow"
        links = self.given.has(follows) or self._has_unlisted("--der")
        scan = folder_scan.Scan(self.call, self.shows_hidden, links)
        scan.is_shown = self._may_show
        shown: list[str] = []
        for step in (scan.found_by_walking, scan.found_through_git):  # git works meanwhile.
            for top in self.paths:
                scan.left_out = self._folders_left_out(top)
                found = [path for path in scan.settled(top, step(top)) if self._opens(path)]
                shown += self._not_ignored(found, top)
        return shown[:MAX_SECRETS]

    def _has_unlisted(self, *starts: str) -> bool:
        return any(name.startswith(starts) for name in self.given.unlisted)

    def _obeys_ignore_files(self) -> bool:
        if self.is_grep or self._wanted_globs() or "RIPGREP_CONFIG_PATH" in os.environ:
            return False
        overruling = ("-u", "--un", "--no-ignore", "--ignore-file", "-L", "--follow")
        return not any(name.startswith(overruling) for name in self.given.given)

    def _wanted_globs(self) -> list[str]:
        globs = self.given.values("--include -g --glob --iglob")
        return [glob for glob in globs if self.is_grep or not glob.startswith("!")]

    def _folders_left_out(self, top: str) -> list[str]:
        place = self.call.locate(top)
        if place and self._obeys_ignore_files():
            return ignored.folder_names(place.real)
        return self.given.values("--exclude-dir")

    def _opens(self, path: str) -> bool:
        """Whether its globs and types let it open a file."""
        unwanted = self.given.values("--exclude")
        if wanted := self._wanted_globs():
            # After an --exclude, grep opens every file that no glob names.
            is_open_ended = bool(unwanted) and self._first_filter().startswith("--exclude")
            return is_open_ended or folder_scan.is_named(path, wanted)
        types = self.given.values("-t --type")
        if types and set(types) <= SOURCE_TYPES and not self._has_unlisted("--type"):
            return path.rpartition(".")[2] in protected.SOURCE_ENDINGS
        unwanted += [glob[1:] for glob in self.given.values("-g --glob --iglob")]
        return not folder_scan.is_named(path, unwanted, surely=True)

    def _first_filter(self) -> str:
        return next(name for name in self.given.given if name in ("--include", "--exclude"))

    def _may_show(self, path: str) -> bool:
        return self._opens(path) and self._may_match(path)

    def _may_match(self, path: str) -> bool:
        if self.given.has("-v --invert-match -f --file") or self._has_unlisted("--inv", "--pass"):
            return True
        place = self.call.context.places.locate(path, self.call.cwd)
        if not place or (place.zone == ELSEWHERE and os.path.islink(place.named)):
            return True
        content = contents.head(place.real, MAX_COMPARED_BYTES)
        if content is None or os.path.getsize(place.real) > MAX_COMPARED_BYTES:
            return True
        return self.call.name == "zgrep" or patterns.may_match(self.patterns, content)

    def _not_ignored(self, found: list[str], top: str) -> list[str]:
        place = self.call.locate(top)
        if not (found and place and self._obeys_ignore_files()):
            return found
        files = {os.path.join(place.real, os.path.relpath(path, top)): path for path in found}
        passed_over = ignored.among(list(files), place.real)
        return [path for real, path in files.items() if real not in passed_over]


def grep(call: Call) -> None:
    call.flag(rules.READ)
    search = Search(call)
    call.output = search.output() or call.output
    if search.given.has("--files --type-list"):
        return
    call.hides_input = not search.shows_lines
    for path in search.paths:
        (read if search.shows_lines else use)(call, path)
    if search.is_recursive and search.shows_lines:
        for path in search.secrets_shown():
            read(call, path)


PROGRAMS = {
    "grep egrep fgrep ggrep zgrep rg": grep,
    "ag ack ugrep": always(rules.UNCLEAR_OPTION),
}
