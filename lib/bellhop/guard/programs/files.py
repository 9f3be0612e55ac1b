"""Programs that make, copy, move and remove files."""

import os

from bellhop.guard import protected
from bellhop.guard.access import create, delete, mention, read, read_tree, text, write
from bellhop.guard.call import Call
from bellhop.guard.options import Arguments
from bellhop.guard.places import fold
from bellhop.guard.tables import always, check, tool
from bellhop.shell import values

TARGET = "-t --target-directory"
KEY_MODES = ("600", "700", "400", "644", "go-rwx", "og-rwx", "go=", "go-w")


def rm(call: Call) -> None:
    call.flag("delete")
    for path in Arguments(call, {}, text).operands:
        delete(call, path)


def copy(call: Call) -> None:
    links = "-s -l -P -d --symbolic-link --link --no-dereference --parents"
    arguments = Arguments(call, {TARGET + " -m -S": text, links: "edit", "-b --backup": "edit"}, mention)
    sources, targets = arguments.operands, arguments.values(TARGET)
    for mode in arguments.values("-m"):
        _check_mode(call, mode)
    if not targets:
        sources, targets = sources[:-1], sources[-1:]
    if call.name != "cp" or not sources:
        call.flag("edit")
    for source in sources:
        if call.name == "mv":
            delete(call, source)
        (mention if call.name == "ln" else read_tree)(call, source)
    for target in targets:
        place = call.locate(target)
        is_folder = place and (os.path.isdir(place.real) or target.endswith("/"))
        for path in [os.path.join(target, os.path.basename(source)) for source in sources] if is_folder else [target]:
            write(call, path)
            if (written := call.locate(path)) and arguments.has("-r -R -a --recursive --archive"):
                if os.path.isdir(written.real):
                    call.flag("edit", path)  # Links that are already there could lead the copy anywhere.
                call.inquiry.copies.add(written.real)


def tee(call: Call) -> None:
    check(call, "read", write, {})
    call.output = call.stdin or values.UNKNOWN


def mkdir(call: Call) -> None:
    for mode in check(call, "read", create, {"-m --mode": text}).values("-m --mode"):
        _check_mode(call, mode)


def mktemp(call: Call) -> None:
    arguments = Arguments(call, {"-t --suffix": text, "-p --tmpdir": "unclear-option"}, text)
    for template in arguments.operands or ["/tmp/" + values.NAME]:
        create(call, template)
        call.output = template.rstrip("X").removesuffix(values.NAME) + values.NAME
    if any("/" in value for value in arguments.values("-t --suffix")):
        call.flag("unclear-option", "-t")


def chmod(call: Call) -> None:
    call.flag("edit")
    mode, *paths = [word for word in call.args if not word.startswith("-")] or [""]
    if call.name == "chmod":
        _check_mode(call, mode)
    is_recursive = any(word == "--recursive" or (word.startswith("-") and "R" in word) for word in call.args)
    for path in paths:
        place = call.locate(path)
        if place and is_recursive and call.inquiry.places.is_vital(place):
            call.flag("wipe", f"the permissions of {path}")
        elif place and protected.in_key_folder(fold(place.real)) and mode.lstrip("0") in KEY_MODES:
            call.flag("secret", path)  # The usual repair of a key's permissions.
        else:
            write(call, path)


def _check_mode(call: Call, mode: str) -> None:
    for clause in mode.split(","):
        who, _, granted = clause.replace("=", "+").partition("+")
        is_octal = clause.isdecimal() and clause[-1] in "2367" and len(clause) > 2
        if is_octal or ({"a", "o"} & set(who) and "w" in granted.partition("-")[0]):
            call.flag("world-writable", mode)


def dd(call: Call) -> None:
    call.flag("edit")
    for key, _, path in (word.partition("=") for word in call.args):
        {"if": read, "of": write}.get(key, text)(call, path)


def tar(call: Call) -> None:
    if call.args and not call.args[0].startswith("-"):
        call.args = ["-" + call.args[0], *call.args[1:]]
    options = {"-f --file -C --directory --exclude": text}
    arguments = Arguments(call, options, mention)
    is_listing = arguments.has("-t --list") and set(arguments.given) <= {"-t", "--list", "-z", "-j", "-J", "-v", "-f"}
    is_packing = arguments.has("-c --create -r -u")
    archives = arguments.values("-f --file")
    call.flag("read" if is_listing and ":" not in "".join(archives) else "edit")
    for archive in archives:
        (write if is_packing else read)(call, archive)
    base = "".join(arguments.values("-C --directory")[-1:])
    if is_packing:
        for path in arguments.operands:
            read_tree(call, os.path.join(base, path))
    elif not is_listing:
        write(call, base or ".")


def zip_files(call: Call) -> None:
    call.flag("edit")
    for index, path in enumerate(Arguments(call, {"-x": text}, mention).operands):
        (read_tree if index else write)(call, path)


def unzip(call: Call) -> None:
    is_listing = call.args[:1] in (["-l"], ["-t"], ["-v"]) and not any(word.startswith("-") for word in call.args[1:])
    check(call, "read" if is_listing else "edit", read, {"-d": write})


def gzip(call: Call) -> None:
    is_printing = call.args[:1] in (["-c"], ["-dc"], ["-cd"], ["-l"], ["-t"], ["-9c"]) and len(call.args) <= 2
    check(call, "read" if is_printing or not call.args else "edit", read, {})


PROGRAMS = {
    "rm unlink shred srm trash rimraf": rm,
    "rmdir truncate": tool("delete", write, {"-s --size": text}),
    "cp mv ln install ditto": copy,
    "tee": tee,
    "mkdir": mkdir,
    "touch": tool("read", create, {"-t -d -r": text}),
    "mktemp": mktemp,
    "chmod chown chgrp chflags chattr": chmod,
    "dd": dd,
    "tar gtar bsdtar": tar,
    "zip 7z": zip_files,
    "unzip": unzip,
    "gzip gunzip bzip2 xz zstd": gzip,
    "patch rename sd sponge split dos2unix mkfifo setfacl ed ex vi vim nvim nano emacs": always("edit"),
    "mogrify ast-grep sg comby fastmod jscodeshift rpl unix2dos strip cpio unrar unxz bunzip2": always("edit"),
}
