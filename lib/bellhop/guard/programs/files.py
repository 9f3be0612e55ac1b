"""Programs that make, copy, move and remove files."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import fold
from bellhop.guard.rulekit.access import mention, read, read_tree, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool
from bellhop.guard.rulekit.writes import create, delete, write
from bellhop.shell import values

TARGET = "-t --target-directory"
KEY_MODES = ("600", "700", "400", "644", "go-rwx", "og-rwx", "go=", "go-w")


def rm(call: Call) -> None:
    call.flag(rules.DELETE)
    for path in Arguments(call, {}, text).operands:
        delete(call, path)


def copy(call: Call) -> None:
    links = "-s -l -P -d --symbolic-link --link --no-dereference --parents"
    arguments = Arguments(
        call, {TARGET + " -m -S": text, links: rules.EDIT, "-b --backup": rules.EDIT}, mention
    )
    sources, targets = arguments.operands, arguments.values(TARGET)
    for mode in arguments.values("-m"):
        _check_mode(call, mode)
    if not targets:
        sources, targets = sources[:-1], sources[-1:]
    if call.name != "cp" or not sources:
        call.flag(rules.EDIT)
    for source in sources:
        if call.name == "mv":
            delete(call, source)
        (mention if call.name == "ln" else read_tree)(call, source)
    for target in targets:
        place = call.locate(target)
        is_folder = place and (os.path.isdir(place.real) or target.endswith("/"))
        for path in (
            [os.path.join(target, os.path.basename(source)) for source in sources]
            if is_folder
            else [target]
        ):
            write(call, path)
            if (written := call.locate(path)) and arguments.has("-r -R -a --recursive --archive"):
                if os.path.isdir(written.real):
                    call.flag(
                        rules.EDIT, path
                    )  # Links that are already there could lead the copy anywhere.
                call.context.copies.add(written.real)


def tee(call: Call) -> None:
    check(call, rules.READ, write, {})
    call.output = call.stdin or values.UNKNOWN


def mkdir(call: Call) -> None:
    for mode in check(call, rules.READ, create, {"-m --mode": text}).values("-m --mode"):
        _check_mode(call, mode)


def mktemp(call: Call) -> None:
    arguments = Arguments(call, {"-t --suffix": text, "-p --tmpdir": rules.UNCLEAR_OPTION}, text)
    for template in arguments.operands or ["/tmp/" + values.NAME]:
        create(call, template)
        call.output = template.rstrip("X").removesuffix(values.NAME) + values.NAME
    if any("/" in value for value in arguments.values("-t --suffix")):
        call.flag(rules.UNCLEAR_OPTION, "-t")


def chmod(call: Call) -> None:
    call.flag(rules.EDIT)
    mode, *paths = [word for word in call.args if not word.startswith("-")] or [""]
    if call.name == "chmod":
        _check_mode(call, mode)
    is_recursive = any(
        word == "--recursive" or (word.startswith("-") and "R" in word) for word in call.args
    )
    for path in paths:
        place = call.locate(path)
        if place and is_recursive and call.context.places.is_vital(place):
            call.flag(rules.WIPE, f"the permissions of {path}")
        elif place and protected.in_key_folder(fold(place.real)) and mode.lstrip("0") in KEY_MODES:
            call.flag(rules.SECRET, path)  # The usual repair of a key's permissions.
        else:
            write(call, path)


def _check_mode(call: Call, mode: str) -> None:
    for clause in mode.split(","):
        who, _, granted = clause.replace("=", "+").partition("+")
        is_octal = clause.isdecimal() and clause[-1] in "2367" and len(clause) > 2
        if is_octal or ({"a", "o"} & set(who) and "w" in granted.partition("-")[0]):
            call.flag(rules.WORLD_WRITABLE, mode)


def dd(call: Call) -> None:
    call.flag(rules.EDIT)
    for key, _, path in (word.partition("=") for word in call.args):
        {"if": read, "of": write}.get(key, text)(call, path)


def tar(call: Call) -> None:
    if call.args and not call.args[0].startswith("-"):
        call.args = ["-" + call.args[0], *call.args[1:]]
    options: Options = {"-f --file -C --directory --exclude": text}
    arguments = Arguments(call, options, mention)
    is_listing = arguments.has("-t --list") and set(arguments.given) <= {
        "-t",
        "--list",
        "-z",
        "-j",
        "-J",
        "-v",
        "-f",
    }
    is_packing = arguments.has("-c --create -r -u")
    archives = arguments.values("-f --file")
    call.flag(rules.READ if is_listing and ":" not in "".join(archives) else rules.EDIT)
    for archive in archives:
        (write if is_packing else read)(call, archive)
    base = "".join(arguments.values("-C --directory")[-1:])
    if is_packing:
        for path in arguments.operands:
            read_tree(call, os.path.join(base, path))
    elif not is_listing:
        write(call, base or ".")


def zip_files(call: Call) -> None:
    call.flag(rules.EDIT)
    for index, path in enumerate(Arguments(call, {"-x": text}, mention).operands):
        (read_tree if index else write)(call, path)


def unzip(call: Call) -> None:
    is_listing = call.args[:1] in (["-l"], ["-t"], ["-v"]) and not any(
        word.startswith("-") for word in call.args[1:]
    )
    check(call, rules.READ if is_listing else rules.EDIT, read, {"-d": write})


def gzip(call: Call) -> None:
    is_printing = (
        call.args[:1] in (["-c"], ["-dc"], ["-cd"], ["-l"], ["-t"], ["-9c"]) and len(call.args) <= 2
    )
    check(call, rules.READ if is_printing or not call.args else rules.EDIT, read, {})


PROGRAMS = {
    "rm unlink shred srm trash rimraf": rm,
    "rmdir truncate": tool(rules.DELETE, write, {"-s --size": text}),
    "cp mv ln install ditto": copy,
    "tee": tee,
    "mkdir": mkdir,
    "touch": tool(rules.READ, create, {"-t -d -r": text}),
    "mktemp": mktemp,
    "chmod chown chgrp chflags chattr": chmod,
    "dd": dd,
    "tar gtar bsdtar": tar,
    "zip 7z": zip_files,
    "unzip": unzip,
    "gzip gunzip bzip2 xz zstd": gzip,
    "patch rename sd sponge split dos2unix mkfifo setfacl ed ex vi vim nvim nano emacs": always(
        rules.EDIT
    ),
    "mogrify ast-grep sg comby fastmod jscodeshift rpl unix2dos strip cpio unrar unxz bunzip2": always(
        rules.EDIT
    ),
}
