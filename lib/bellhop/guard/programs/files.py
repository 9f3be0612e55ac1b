"""Programs that make, copy, move and remove files."""

import os

from bellhop.base.hazards import Effect
from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import fold
from bellhop.guard.rulekit import caches
from bellhop.guard.rulekit.access import mention, read, read_tree, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool
from bellhop.guard.rulekit.writes import (
    clear_cache,
    create,
    delete,
    may_change,
    move_away,
    write,
    write_named,
)
from bellhop.shell import values

TARGET = "-t --target-directory"
COPY_OPTIONS: Options = {
    f"{TARGET} -m -S": text,
    "-s -l -P -d --symbolic-link --link --no-dereference --parents": rules.EDIT,
    "-b --backup": rules.EDIT,
}
PRIVATE_MODES = ("600", "700", "400", "go-rwx", "og-rwx", "go=", "go-w")


def rm(call: Call) -> None:
    paths = Arguments(call, {}, text).operands
    if paths and call.name in ("rm", "rimraf") and caches.are_all_caches(call, paths):
        for path in paths:
            clear_cache(call, path)
        return
    call.flag(rules.DELETE)
    for path in paths:
        delete(call, path)


def copy(call: Call) -> None:
    """cp, mv, ln and their kin, which put each source at a target or in it."""
    arguments = Arguments(call, COPY_OPTIONS, mention)
    sources, targets = arguments.operands, arguments.values(TARGET)
    for mode in arguments.values("-m"):
        _check_mode(call, mode)
    if not targets:
        sources, targets = sources[:-1], sources[-1:]
    if call.name != "cp" or not sources:
        call.flag(rules.EDIT)
    for source in sources:
        _check_source(call, source, "".join(targets[-1:]))
    for target in targets:
        _check_target(call, arguments, sources, target)


def _check_target(call: Call, arguments: Arguments, sources: list[str], target: str) -> None:
    if arguments.has("-T --no-target-directory") or call.name == "ditto":
        may_change(call, target)
    for path in _destinations(call, sources, target):
        write(call, path)
        if arguments.has("-r -R -a --recursive --archive"):
            _note_copied_folder(call, path)


def _check_source(call: Call, source: str, target: str) -> None:
    if call.name == "mv":
        move_away(call, source)
    if _stays_secret(call, source, target):
        use(call, source)
    elif call.name == "ln":
        mention(call, source)
    else:
        read_tree(call, source)


def _stays_secret(call: Call, source: str, target: str) -> bool:
    """Whether a file goes to a name that is guarded too, as in `cp .env .env.bak`."""
    origin = call.locate(source)
    copy = call.locate(_destinations(call, [source], target)[0])
    if not origin or not copy or os.path.isdir(origin.real):
        return False
    if any(map(protected.is_private_key, origin.spellings)):
        return False
    return protected.secrecy(fold(copy.real)) == protected.SURE


def _destinations(call: Call, sources: list[str], target: str) -> list[str]:
    place = call.locate(target)
    if place and (os.path.isdir(place.real) or target.endswith("/")):
        return [os.path.join(target, os.path.basename(source)) for source in sources]
    return [target]


def _note_copied_folder(call: Call, path: str) -> None:
    place = call.locate(path)
    if not place:
        return
    if os.path.isdir(place.real):
        # Links that are already there could lead the copy anywhere.
        call.flag(rules.EDIT, path, place)
    call.context.copies.add(place.real)


def tee(call: Call) -> None:
    check(call, rules.READ, write_named, {})
    call.output = call.stdin or values.UNKNOWN


def mkdir(call: Call) -> None:
    arguments = check(call, rules.READ, create, {"-m --mode": text})
    for mode in arguments.values("-m --mode"):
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
    options = [word for word in call.args if word.startswith("-")]
    mode, *paths = [word for word in call.args if not word.startswith("-")] or [""]
    if call.name == "chmod":
        _check_mode(call, mode)
        may_change(call, mode)  # In `chmod -x a`, the first operand is a file already.
    is_recursive = "--recursive" in options or "R" in "".join(options)
    for path in paths:
        _change_permissions(call, path, mode, is_recursive)


def _change_permissions(call: Call, path: str, mode: str, is_recursive: bool) -> None:
    place = call.locate(path)
    if place and is_recursive and call.context.places.is_vital(place):
        call.flag(rules.WIPE, f"the permissions of {path}", place)
    elif not place or not protected.in_key_folder(fold(place.real)):
        write(call, path)
    elif mode.lstrip("0") in PRIVATE_MODES:
        call.flag(rules.EDIT, path, place)  # The usual repair of a key's permissions.
    elif mode.lstrip("0") == "644":
        shows_key = is_recursive or protected.is_private_key(fold(place.real))
        call.flag(rules.SECRET if shows_key else rules.EDIT, path, place)
    else:
        write(call, path)


def _check_mode(call: Call, mode: str) -> None:
    """Flags a mode that lets everyone write."""
    for clause in mode.split(","):
        who, _, granted = clause.replace("=", "+").partition("+")
        by_number = clause.isdecimal() and clause[-1] in "2367" and len(clause) > 2
        by_letter = ("a" in who or "o" in who) and "w" in granted.partition("-")[0]
        if by_number or by_letter:
            call.flag(rules.WORLD_WRITABLE, mode)


def dd(call: Call) -> None:
    call.flag(rules.EDIT)
    for word in call.args:
        if word.startswith("if="):
            read(call, word.removeprefix("if="))
        elif word.startswith("of="):
            write(call, word.removeprefix("of="))


def tar(call: Call) -> None:
    if call.args and not call.args[0].startswith("-"):
        call.args = ["-" + call.args[0], *call.args[1:]]
    arguments = Arguments(call, {"-f --file -C --directory --exclude": text}, mention)
    archives = arguments.values("-f --file")
    base = "".join(arguments.values("-C --directory")[-1:])
    if arguments.has("-c --create -r -u"):
        _pack(call, arguments, base)
        return
    is_listing = arguments.has("-t --list") and _has_only(arguments, "-t --list -z -j -J -v -f")
    is_remote = ":" in "".join(archives)
    call.flag(rules.READ if is_listing and not is_remote else rules.EDIT)
    for archive in archives:
        read(call, archive)
    if not is_listing:
        write(call, base or ".")


def _pack(call: Call, arguments: Arguments, base: str) -> None:
    call.flag(rules.EDIT)
    for archive in arguments.values("-f --file"):
        write(call, archive)
    for operand in arguments.operands:
        path = os.path.join(base, operand)
        read_tree(call, path, excluded=arguments.values("--exclude"))
        if arguments.has("--remove-files"):
            move_away(call, path)


def _has_only(arguments: Arguments, names: str) -> bool:
    return set(arguments.given) <= set(names.split())


def zip_files(call: Call) -> None:
    call.flag(rules.EDIT)
    arguments = Arguments(call, {"-x": text}, mention)
    for archive in arguments.operands[:1]:
        write(call, archive)
    for path in arguments.operands[1:]:
        read_tree(call, path, excluded=arguments.values("-x"))
        if arguments.has("-m --move"):
            may_change(call, path)


def unzip(call: Call) -> None:
    options = [word for word in call.args if word.startswith("-")]
    if options in (["-l"], ["-t"], ["-v"]) and options == call.args[:1]:
        check(call, rules.READ, read, {})
    elif not check(call, rules.EDIT, read, {"-d": write}).has("-d"):
        call.endangers(Effect.EDIT, ".")


def gzip(call: Call) -> None:
    """It replaces each file with a packed or unpacked one, unless it only prints."""
    first = "".join(call.args[:1])
    is_printing = first in ("-c", "-dc", "-cd", "-l", "-t", "-9c") and len(call.args) <= 2
    if is_printing or not call.args:
        check(call, rules.READ, read, {})
        return
    for path in check(call, rules.EDIT, read, {}).operands:
        may_change(call, path)
        may_change(call, os.path.splitext(path)[0])


def editor(call: Call) -> None:
    """A program that may rewrite any file that it is given."""
    always(rules.EDIT)(call)
    for word in call.args:
        if not word.startswith("-"):
            may_change(call, word)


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
    "patch rename sd sponge split dos2unix unix2dos mkfifo setfacl strip": editor,
    "ed ex vi vim nvim nano emacs mogrify ast-grep sg comby fastmod jscodeshift rpl": editor,
    "cpio unrar unxz bunzip2": editor,
}
