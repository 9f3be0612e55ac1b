"""Programs that search folders: by content, and by name."""

import os

from bellhop.guard.access import read, text, write
from bellhop.guard.call import Call
from bellhop.guard.options import FLAG, Arguments
from bellhop.shell.values import NAME, UNKNOWN

PATTERNS = "-e --regexp"
SHARED = {PATTERNS + " -A -B -C -m --max-count": text, "-f --file": read}
GREP = SHARED | {"--include --exclude --exclude-dir -d --directories": text, "--color --recursive": FLAG}
RIPGREP = SHARED | {
    "-g --glob --iglob -t --type -T --type-not -r --replace -M -j -E -d --max-depth --color --sort": text,
    "--pre --hostname-bin --pager": "inline-code",
    "--files --type-list": FLAG,
}
FIND_VALUED = {
    *("-name", "-iname", "-path", "-ipath", "-wholename", "-regex", "-iregex", "-type", "-maxdepth", "-mindepth"),
    *("-newer", "-newermt", "-mtime", "-mmin", "-ctime", "-cmin", "-atime", "-amin", "-size", "-perm", "-user"),
    *("-group", "-printf", "-links", "-lname", "-regextype"),
}
FIND_PLAIN = {
    *("(", ")", "!", "-not", "-o", "-or", "-a", "-and", "-print", "-print0", "-prune", "-ls", "-quit", "-empty"),
    *("-depth", "-xdev", "-mount", "-executable", "-readable", "-writable", "-true", "-false"),
}
SECRET_BYTES = 64 * 1024


def grep(call: Call) -> None:
    is_grep = "grep" in call.name
    call.flag("read")
    arguments = Arguments(call, GREP if is_grep else RIPGREP, read)
    patterns, paths = arguments.values(PATTERNS), arguments.operands
    if arguments.has("--files --type-list"):
        call.output = listing(call, paths or ["."])
        return
    if not arguments.has(PATTERNS + " -f --file"):
        patterns, paths = paths[:1], paths[1:]
    # Any long option that is not listed may be a short form of --recursive.
    recursive = not is_grep or arguments.has("-r -R -d --directories --recursive")
    recursive = recursive or any(name.startswith(("--rec", "--der")) for name in arguments.unlisted)
    paths = paths or (["."] if recursive and (is_grep or not call.stdin) else [])
    for path in paths:
        read(call, path)
    if arguments.has("-l --files-with-matches"):
        call.output = listing(call, paths, hidden=is_grep or arguments.has("--hidden -u -."))
    elif not paths and call.stdin.endswith(NAME) and set(arguments.given) <= {"-v", "-i", "-E", "-F", "-e"}:
        call.output = call.stdin
    if recursive and not arguments.has("-l --files-with-matches -c --count -q"):
        _check_secrets_on_the_way(call, arguments, paths, patterns, is_grep)


def _check_secrets_on_the_way(
    call: Call, given: Arguments, paths: list[str], patterns: list[str], is_grep: bool
) -> None:
    """`grep -r KEY .` prints a line of .env, and `grep -r TODO .` does not."""
    from bellhop.guard import trees

    globs = given.values("--include -g --glob --iglob")
    wanted = [glob for glob in globs if not glob.startswith("!")]
    unwanted = given.values("--exclude") + [glob[1:] for glob in globs if glob.startswith("!")]
    hidden = is_grep or bool(wanted) or given.has("--hidden -u --unrestricted -.")
    links = given.has("-R -S --dereference-recursive" if is_grep else "-L --follow")
    shows_all = given.has("-v -f --file --passthru") or any(name.startswith("--inv") for name in given.unlisted)
    for top in paths:
        for path in trees.suspects(call, top, hidden, links):
            if (wanted and not _is_named(path, wanted)) or (not wanted and _is_named(path, unwanted, surely=True)):
                continue
            if shows_all or _may_match(call, path, patterns):
                read(call, path)


def _is_named(path: str, globs: list[str], surely: bool = False) -> bool:
    from fnmatch import fnmatchcase

    name = os.path.basename(path)
    for glob in globs:
        head, brace, rest = glob.removeprefix("**/").partition("{")
        choices, _, tail = rest.partition("}")
        if "/" in head + rest or "{" in rest or UNKNOWN in glob or "[" in glob:
            if not surely:
                return True
        elif any(
            fnmatchcase(name, head + choice + tail)
            if surely
            else fnmatchcase(name.lower(), (head + choice + tail).lower())
            for choice in (choices.split(",") if brace else [""])
        ):
            return True
    return False


def _may_match(call: Call, path: str, patterns: list[str]) -> bool:
    """False only if each alternative needs some plain text that the file lacks."""
    import re

    file = os.path.join(call.cwd, path)
    if not os.path.isfile(file) or not os.access(file, os.R_OK) or os.path.getsize(file) > SECRET_BYTES:
        return True
    with open(file, errors="replace") as opened:
        content = opened.read().lower()
    for pattern in patterns:
        # What is bracketed, escaped or repeated need not be there as written.
        pattern = re.sub(r"\\[xpPu0-9][\w{}]*|\\[^|(){}?]", " ", pattern[:1000].replace("\\\\", " "))
        pattern = re.sub(r"\[.*\]|\(.*\)\\?[?*{]|\(\?.*\)|.\\?(?:[?*]|\{.*\})", " ", pattern).lower()
        for alternative in re.split(r"[|\n]", pattern):
            if all(word in content for word in re.findall(r"\w+", alternative)):
                return True
    return False


def listing(call: Call, tops: list[str], hidden: bool = True) -> str:
    """What a list of the files under `tops` stands for: a harmless name, unless a secret may be among them."""
    from bellhop.guard import trees

    zones = {place.zone if (place := call.locate(top)) else None for top in tops}
    if len(zones) != 1 or None in zones:
        return UNKNOWN
    if any(True for top in tops for _ in trees.suspects(call, top, hidden, links=True)):
        return UNKNOWN
    return os.path.join(tops[0], NAME)


def find(call: Call) -> None:
    call.flag("read")
    words = call.args[::-1]
    while words and words[-1] in ("-E", "-H", "-P", "-x", "-s"):
        words.pop()
    tops, names, actions = [], [], []
    while words and not words[-1].startswith(("-", "(", "!")):
        tops.append(words.pop())
    while words:
        word = words.pop()
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            argv: list[str] = []
            while words and (part := words.pop()) != ";" and not (part == "+" and argv[-1:] == ["{}"]):
                argv.append(part)
            actions.append((word, argv, list(names)))
        elif word == "-delete":
            actions.append((word, ["rm", "-r", "{}"], list(names)))
        elif word in ("-fprint", "-fprint0", "-fls", "-fprintf") and words:
            write(call, words.pop())
        elif word in FIND_VALUED and words:
            value = words.pop()
            names += [value] if word in ("-name", "-iname") else []
        elif word not in FIND_PLAIN:
            call.flag("unclear-option", word)
    if any(top.startswith(UNKNOWN) for top in tops) or any(UNKNOWN in word for _, argv, _ in actions for word in argv):
        call.flag("unknown-value")
    is_narrowed = _names_narrow(call.args)
    for action, argv, earlier in actions:
        if action.endswith("dir"):
            call.flag("unknown-value", action)
        run_on_each(call, argv, _found(call, tops or ["."], earlier if is_narrowed else [], call.args))
    call.output = UNKNOWN
    if call.is_piped and not actions and not {"-printf", "-ls"} & set(call.args):
        found = _found(call, tops or ["."], names if is_narrowed else [], call.args)
        call.output = found[0] if all(path.endswith(NAME) for path in found) and len(found) == 1 else UNKNOWN


def _names_narrow(words: list[str]) -> bool:
    """Whether a file must match one of the -name tests to be chosen."""
    for index, word in enumerate(words):
        is_name = words[index + 1 : index + 2] in (["-name"], ["-iname"])
        if word in ("!", "-not") and (is_name or words[index + 1 : index + 2] == ["("]):
            return False
        if word in ("-o", "-or") and not (is_name and words[max(index - 2, 0)] in ("-name", "-iname")):
            return False
    return "-print" not in words[:-1] and "-print0" not in words[:-1]


def _found(call: Call, tops: list[str], names: list[str], words: list[str]) -> list[str]:
    """Stand-ins for what a search finds: some file in each folder, and each secret that it could pick."""
    from bellhop.guard import trees

    is_selective = bool(names) or any(
        word.endswith(("time", "min", "path", "regex", "empty", "size")) for word in words
    )
    found = []
    for top in tops:
        place = call.locate(top)
        is_everything = place and call.inquiry.places.is_vital(place) and not is_selective
        found.append(top if is_everything or (place and os.path.isfile(place.real)) else os.path.join(top, NAME))
        found += [path for path in trees.suspects(call, top, links=True) if not names or _is_named(path, names)]
    return found[:50]


def run_on_each(call: Call, argv: list[str], paths: list[str]) -> None:
    for path in paths if argv else ():
        # Twice, because several files change the meaning of `cp` or `uniq`.
        call.run([part for word in argv for part in ([path, path] if word == "{}" else [word.replace("{}", path)])])


def fd(call: Call) -> None:
    call.flag("read")
    split = next((at for at, word in enumerate(call.args) if word in ("-x", "-X", "--exec", "--exec-batch")), None)
    argv, call.args = (call.args[split + 1 :], call.args[:split]) if split is not None else ([], call.args)
    options = {"-e --extension -t --type -d --max-depth -E --exclude": text, "-x -X --exec --exec-batch": "inline-code"}
    arguments = Arguments(call, {**options}, text)
    is_plain = set(arguments.given) <= {"-e", "-t", "-d", "-E", "-g", "-i", "-0", "--extension", "--type"}
    if (argv or call.is_piped) and is_plain:
        call.output = listing(call, arguments.operands[1:] or ["."], hidden=False)
    if ";" in argv or any("{" in word.replace("{}", "") for word in argv):
        call.flag("unknown-value")
    run_on_each(call, argv if "{}" in " ".join(argv) or not argv else [*argv, "{}"], [call.output])


PROGRAMS = {
    "grep egrep fgrep ggrep zgrep rg": grep,
    "find gfind": find,
    "fd fdfind": fd,
}
