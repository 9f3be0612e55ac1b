"""find and fd, which list files by name and can run a program on each."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.writes import write
from bellhop.shell.values import NAME, UNKNOWN

FIND_VALUED = {
    *(
        "-name",
        "-iname",
        "-path",
        "-ipath",
        "-wholename",
        "-regex",
        "-iregex",
        "-type",
        "-maxdepth",
        "-mindepth",
    ),
    *(
        "-newer",
        "-newermt",
        "-mtime",
        "-mmin",
        "-ctime",
        "-cmin",
        "-atime",
        "-amin",
        "-size",
        "-perm",
        "-user",
    ),
    *("-group", "-printf", "-links", "-lname", "-regextype"),
}
FIND_PLAIN = {
    *(
        "(",
        ")",
        "!",
        "-not",
        "-o",
        "-or",
        "-a",
        "-and",
        "-print",
        "-print0",
        "-prune",
        "-ls",
        "-quit",
        "-empty",
    ),
    *("-depth", "-xdev", "-mount", "-executable", "-readable", "-writable", "-true", "-false"),
}


def find(call: Call) -> None:
    call.flag(rules.READ)
    words = call.args[::-1]
    while words and words[-1] in ("-E", "-H", "-P", "-x", "-s"):
        words.pop()
    tops, actions = [], []
    names: list[str] = []
    while words and not words[-1].startswith(("-", "(", "!")):
        tops.append(words.pop())
    while words:
        word = words.pop()
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            argv: list[str] = []
            while (
                words and (part := words.pop()) != ";" and not (part == "+" and argv[-1:] == ["{}"])
            ):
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
            call.flag(rules.UNCLEAR_OPTION, word)
    if any(top.startswith(UNKNOWN) for top in tops) or any(
        UNKNOWN in word for _, argv, _ in actions for word in argv
    ):
        call.flag(rules.UNKNOWN_VALUE)
    is_narrowed = _names_narrow(call.args)
    for action, argv, earlier in actions:
        if action.endswith("dir"):
            call.flag(rules.UNKNOWN_VALUE, action)
        run_on_each(
            call, argv, _found(call, tops or ["."], earlier if is_narrowed else [], call.args)
        )
    call.output = UNKNOWN
    if call.is_piped and not actions and not {"-printf", "-ls"} & set(call.args):
        found = _found(call, tops or ["."], names if is_narrowed else [], call.args)
        call.output = (
            found[0] if all(path.endswith(NAME) for path in found) and len(found) == 1 else UNKNOWN
        )


def _names_narrow(words: list[str]) -> bool:
    """Whether a file must match one of the -name tests to be chosen."""
    for index, word in enumerate(words):
        is_name = words[index + 1 : index + 2] in (["-name"], ["-iname"])
        if word in ("!", "-not") and (is_name or words[index + 1 : index + 2] == ["("]):
            return False
        if word in ("-o", "-or") and not (
            is_name and words[max(index - 2, 0)] in ("-name", "-iname")
        ):
            return False
    return "-print" not in words[:-1] and "-print0" not in words[:-1]


def _found(call: Call, tops: list[str], names: list[str], words: list[str]) -> list[str]:
    """Stand-ins for what a search finds: some file in each folder, and each secret that it could pick."""
    is_selective = any(name != "*" for name in names) or any(
        word.endswith(("time", "min", "path", "regex", "empty", "size")) for word in words
    )
    found = []
    for top in tops:
        place = call.locate(top)
        is_everything = place and call.context.places.is_vital(place) and not is_selective
        call.lists_all_of = top if is_everything else call.lists_all_of
        found.append(
            top
            if is_everything or (place and os.path.isfile(place.real))
            else os.path.join(top, NAME)
        )
        found += [
            path
            for path in folder_scan.suspects(call, top, links=True)
            if not names or folder_scan.is_named(path, names)
        ]
    return found[:50]


def run_on_each(call: Call, argv: list[str], paths: list[str]) -> None:
    for path in paths if argv else ():
        # Twice, because several files change the meaning of `cp` or `uniq`.
        call.run(
            [
                part
                for word in argv
                for part in ([path, path] if word == "{}" else [word.replace("{}", path)])
            ]
        )


def fd(call: Call) -> None:
    call.flag(rules.READ)
    split = next(
        (at for at, word in enumerate(call.args) if word in ("-x", "-X", "--exec", "--exec-batch")),
        None,
    )
    argv, call.args = (
        (call.args[split + 1 :], call.args[:split]) if split is not None else ([], call.args)
    )
    options: Options = {
        "-e --extension -t --type -d --max-depth -E --exclude": text,
        "-x -X --exec --exec-batch": rules.INLINE_CODE,
    }
    arguments = Arguments(call, options, text)
    is_plain = set(arguments.given) <= {
        "-e",
        "-t",
        "-d",
        "-E",
        "-g",
        "-i",
        "-0",
        "--extension",
        "--type",
    }
    if (argv or call.is_piped) and is_plain:
        call.output = folder_scan.listing(call, arguments.operands[1:] or ["."], hidden=False)
    if ";" in argv or any("{" in word.replace("{}", "") for word in argv):
        call.flag(rules.UNKNOWN_VALUE)
    run_on_each(call, argv if "{}" in " ".join(argv) or not argv else [*argv, "{}"], [call.output])


PROGRAMS = {
    "find gfind": find,
    "fd fdfind": fd,
}
