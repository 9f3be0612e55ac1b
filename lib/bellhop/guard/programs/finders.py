"""find and fd, which list files by name and can run a program on each."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.writes import write_named
from bellhop.shell.values import NAME, UNKNOWN

MAX_STAND_INS = 50
FIND_VALUED = """
    -name -iname -path -ipath -wholename -regex -iregex -type -maxdepth -mindepth -newer -newermt
    -mtime -mmin -ctime -cmin -atime -amin -size -perm -user -group -printf -links -lname
    -regextype -iwholename -ilname -anewer -cnewer -newerct -newerat -newerBt -Bmin -Btime -samefile
    -inum -uid -gid -fstype -xtype
"""
FIND_PLAIN = """
    ( ) ! -not -o -or -a -and -print -print0 -prune -ls -quit -empty -depth -xdev -mount
    -executable -readable -writable -true -false -nouser -nogroup -daystart -noleaf
"""
NAME_TESTS = ("-name", "-iname")
OTHER_TEST_ENDINGS = ("time", "min", "path", "regex", "empty", "size")
FD_EXEC = "-x -X --exec --exec-batch"
FD: Options = {
    "-e --extension -t --type -d --max-depth -E --exclude --search-path --base-directory": text
}
FD_PLAIN = {"-e", "-t", "-d", "-E", "-g", "-i", "-0", "--extension", "--type"}
FD_WIDER = {"-H", "-I", "-u", "--hidden", "--no-ignore"}


class FindAction:
    """A program that find runs on what it finds."""

    def __init__(self, argv: list[str], names: list[str]) -> None:
        self.argv = argv
        self.names = names  # Globs, of which a file must match one. Empty for any file.


class FindExpression:
    """What a call of find searches, and what it does there."""

    def __init__(self, call: Call) -> None:
        self.tops: list[str] = []
        self.names: list[str] = []
        self.actions: list[FindAction] = []
        self._call = call
        self._unread = call.args[::-1]
        self._names_narrow = _names_narrow(call.args)
        while self._unread and self._unread[-1] in ("-E", "-H", "-L", "-P", "-x", "-s"):
            self._unread.pop()
        while self._unread and not self._unread[-1].startswith(("-", "(", "!")):
            self.tops.append(self._unread.pop())
        while self._unread:
            self._read_primary(self._unread.pop())
        self.tops = self.tops or ["."]

    def _read_primary(self, word: str) -> None:
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            self._read_command(word)
        elif word == "-delete":
            self.actions.append(FindAction(_deletion(self._call.args), list(self.names)))
        elif word in FIND_PLAIN.split():
            return
        elif word in ("-fprint", "-fprint0", "-fls", "-fprintf") and self._unread:
            write_named(self._call, self._unread.pop())
        elif word in FIND_VALUED.split() and self._unread:
            value = self._unread.pop()
            if word in NAME_TESTS and self._names_narrow:
                self.names.append(value)
        else:
            self._call.flag(rules.UNCLEAR_OPTION, word)

    def _read_command(self, primary: str) -> None:
        argv: list[str] = []
        while self._unread:
            word = self._unread.pop()
            if word == ";" or (word == "+" and argv[-1:] == ["{}"]):
                break
            argv.append(word)
        if primary.endswith("dir") or UNKNOWN in "".join(argv):
            self._call.flag(rules.UNKNOWN_VALUE, f"find {primary}")
        self.actions.append(FindAction(argv, list(self.names)))


def find(call: Call) -> None:
    call.flag(rules.READ)
    expression = FindExpression(call)
    if any(top.startswith(UNKNOWN) for top in expression.tops):
        call.flag(rules.UNKNOWN_VALUE)
    if "-L" in call.args and (expression.actions or call.is_piped):
        call.flag(rules.UNKNOWN_VALUE, "where links lead")
    call.searched = expression.tops
    for action in expression.actions:
        call.sought_names = _as_exact_globs(call, action.names)
        run_on_each(call, action.argv, _stand_ins(call, expression.tops, action.names))
    call.output = UNKNOWN
    if not expression.actions:
        _note_listing(call, expression)


def _note_listing(call: Call, expression: FindExpression) -> None:
    """Works out what a program that reads find's output is given."""
    call.sought_names = _as_exact_globs(call, expression.names)
    if call.is_piped and {"-printf", "-ls"}.isdisjoint(call.args):
        found = _stand_ins(call, expression.tops, expression.names)
        if len(found) == 1 and found[0].endswith(NAME):
            call.output = found[0]


def _deletion(words: list[str]) -> list[str]:
    """The command that does what -delete does. Of folders, it removes only the empty ones."""
    before = words[: words.index("-delete")]
    is_plain = {"!", "-not", "-o", "-or"}.isdisjoint(words) and before.count("-type") == 1
    if is_plain and before[before.index("-type") + 1 :][:1] == ["d"]:
        return ["rmdir", "{}"]
    return ["rm", "-r", "{}"]


def _as_exact_globs(call: Call, names: list[str]) -> tuple[str, ...]:
    """Globs that match all that the name tests do. Empty if there is no saying."""
    if any(UNKNOWN in name or "\\" in name or "[^" in name or "[:" in name for name in names):
        return ()
    if "-iname" in call.args:
        return _in_any_case(names)
    return tuple(names)


def _in_any_case(globs: list[str]) -> tuple[str, ...]:
    if any("[" in glob for glob in globs):
        return ()
    return tuple("".join(map(_either_case, glob)) for glob in globs)


def _either_case(char: str) -> str:
    return f"[{char.lower()}{char.upper()}]" if char.isalpha() else char


def _names_narrow(words: list[str]) -> bool:
    """Whether a file must match one of the -name tests to be chosen."""
    padded = ["", "", *words, ""]
    for two_before, word, after in zip(padded, padded[2:], padded[3:], strict=False):
        if word in ("!", "-not") and after in (*NAME_TESTS, "("):
            return False
        if word in ("-o", "-or") and not (after in NAME_TESTS and two_before in NAME_TESTS):
            return False
    return {"-print", "-print0"}.isdisjoint(words[:-1])


def _stand_ins(call: Call, tops: list[str], names: list[str]) -> list[str]:
    """Paths that stand for what a search finds: any file, and each secret that it could pick."""
    has_other_test = any(word.endswith(OTHER_TEST_ENDINGS) for word in call.args)
    is_selective = has_other_test or any(name != "*" for name in names)
    found = []
    for top in tops:
        found.append(_any_file_in(call, top, is_selective))
        for path in folder_scan.suspects(call, top, links=True, names=names):
            if not names or folder_scan.is_named(path, names):
                found.append(path)
    return found[:MAX_STAND_INS]


def _any_file_in(call: Call, top: str, is_selective: bool) -> str:
    place = call.locate(top)
    if place and call.context.places.is_vital(place) and not is_selective:
        call.lists_all_of = top
        return top
    if place and os.path.isfile(place.real):
        return top
    return os.path.join(top, NAME)


def run_on_each(call: Call, template: list[str], paths: list[str]) -> None:
    """Examines a command once for each path, which takes the place of {}."""
    for path in paths:
        argv = []
        for word in template:
            if word == "{}":
                argv.append(path)  # Twice, since several files change what `cp` or `uniq` does.
            argv.append(word.replace("{}", path))
        if argv:
            call.run(argv)
    if _has_path_in_shell_text(template):
        # A stand-in for a name cannot be parsed, so the text is read once more with a variable.
        call.run_script(template[2].replace("{}", UNKNOWN))


def _has_path_in_shell_text(template: list[str]) -> bool:
    """As in `sh -c 'rm {}'`."""
    shell, option, source, *_ = [*template, "", "", ""]
    return shell.endswith("sh") and option.endswith("c") and "{}" in source


def fd(call: Call) -> None:
    call.flag(rules.READ)
    argv = _take_command(call)
    arguments = Arguments(call, FD | {FD_EXEC: rules.INLINE_CODE}, text)
    base = "".join(arguments.values("--base-directory")[-1:])
    tops = arguments.operands[1:] + arguments.values("--search-path")
    call.searched = [os.path.join(base, top) for top in tops or ["."]]
    if (argv or call.is_piped) and set(arguments.given) <= FD_PLAIN:
        call.output = folder_scan.listing(call, call.searched, hidden=False)
    if set(arguments.given) <= FD_PLAIN | FD_WIDER:
        call.sought_names = _fd_globs(arguments)
    # More options may follow a semicolon, and {.} or {/} stands for a part of the path.
    if ";" in argv or "{" in "".join(argv).replace("{}", ""):
        call.flag(rules.UNKNOWN_VALUE)
    run_on_each(call, argv, [call.output])


def _fd_globs(arguments: Arguments) -> tuple[str, ...]:
    """Globs that match all that fd finds. It mostly ignores case."""
    pattern = "".join(arguments.operands[:1])
    if extensions := arguments.values("-e --extension"):
        globs = ["*." + extension.lstrip(".") for extension in extensions]
    elif arguments.has("-g") and pattern and "{" not in pattern:
        globs = [pattern]
    elif pattern.replace("-", "").replace("_", "").isalnum():
        globs = [f"*{pattern}*"]
    else:
        return ()
    return () if UNKNOWN in "".join(globs) else _in_any_case(globs)


def _take_command(call: Call) -> list[str]:
    """Removes from fd's arguments the command that it runs on each file, and returns it."""
    for at, word in enumerate(call.args):
        if word in FD_EXEC.split():
            call.args, argv = call.args[:at], call.args[at + 1 :]
            if argv and "{}" not in " ".join(argv):
                argv.append("{}")
            return argv
    return []


PROGRAMS = {
    "find": find,
    "fd fdfind": fd,
}
