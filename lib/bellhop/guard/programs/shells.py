"""Shells, and programs that start another program."""

import os

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.programs import index
from bellhop.guard.rulekit import tables, variables
from bellhop.guard.rulekit.access import STREAMS, code, folder, mention, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG
from bellhop.guard.rulekit.tables import always, bare, wrapped, wrapper
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

# dash, which is `sh` on Debian, reads these as something else.
BASH_ONLY = ("&>", "[[", "$'", "((", "|&", "{", "time", ">&")


def shell(call: Call) -> None:
    arguments = wrapped(
        call, {"-c -e -u -x -l -s -n -f --login --norc --noprofile": FLAG, "-o": text}
    )
    if not set(arguments.values("-o")) <= {"pipefail", "errexit", "nounset"}:
        call.flag(rules.UNCLEAR_OPTION, "-o")
    first = arguments.operands[0] if arguments.operands and not arguments.has("-s") else "-"
    if arguments.has("-c") and arguments.operands:
        is_dash = call.name in ("sh", "dash") and any(
            text in first.replace("2>&1", "") for text in BASH_ONLY
        )
        if is_dash or call.name not in ("bash", "zsh", "sh", "dash") or first.startswith("+"):
            call.flag(rules.INLINE_CODE)
        call.run_script(first)
    elif arguments.has("-n") and first not in STREAMS:
        call.flag(rules.READ)
        code(call, first)
    else:
        script(call, first, arguments.operands[1:])
        if first in STREAMS and call.stdin and values.DOWNLOAD not in call.stdin:
            call.context.doubts.append("a script on standard input")
            given, call.stdin = call.stdin, ""
            call.run_script(given)


def script(call: Call, path: str, arguments: list[str]) -> None:
    """An interpreter that is given a file."""
    code(call, path)
    call.flag(rules.PROJECT_CODE, path)
    call.verbs, call.args = [*call.verbs, os.path.basename(path)], arguments
    tables.unknown(call)


def source(call: Call) -> None:
    path = call.args[0] if call.args else "-"
    place = call.locate(path)
    is_activation = (
        path.endswith(("venv/bin/activate", "env/bin/activate")) and place and place.zone == PROJECT
    )
    call.flag(rules.BUILD if is_activation else rules.UNACCOUNTED, f"{call.name} {path}")
    code(call, path)


def evaluate(call: Call) -> None:
    call.flag(rules.INLINE_CODE)
    call.run_script(" ".join(call.args[:1] if call.name == "trap" else call.args))


def env(call: Call) -> None:
    argv = wrapped(
        call, {"-i --ignore-environment": FLAG, "-u --unset": text, "-C --chdir": folder}
    ).operands
    while argv and "=" in argv[0]:
        name, _, value = argv.pop(0).partition("=")
        variables.check_exported(call, name, value)
    if argv:
        call.run(argv)
    else:
        call.flag(rules.SECRET, "the environment")


def command(call: Call) -> None:
    if call.args[:1] in (["-v"], ["-V"]):
        call.flag(rules.READ)
    else:
        wrapper({"-p": FLAG})(call)


def xargs(call: Call) -> None:
    arguments = wrapped(call, {"-0 -r -t --null --no-run-if-empty": FLAG, "-n -P -L -I": text})
    argv = arguments.operands or ["echo"]
    source = call.context.calls[-2:][0]
    listed = source.locate(source.lists_all_of) if source.lists_all_of else None
    if argv[0] == "rm" and listed and call.context.places.is_vital(listed):
        call.flag(rules.WIPE, f"everything in {listed.real}")
    item, call.stdin = (
        call.stdin if call.stdin.endswith(values.NAME) else values.unknown_from(call.stdin),
        "",
    )
    if markers := arguments.values("-I"):
        call.run([word.replace(markers[-1], item) for word in argv])
    else:
        call.run([*argv, item, item])


def flock(call: Call) -> None:
    call.flag(rules.EDIT)  # It makes its lock file.
    wrapper({"-n -s -x": FLAG, "-w": text}, skip=1)(call)


def as_another_user(call: Call) -> None:
    """What it starts still counts for a user who has switched this rule off."""
    call.flag(rules.SUDO)
    wrapper({"-n -E -H -S -k": FLAG, "-u -g": text})(call)


def watch(call: Call) -> None:
    call.run_script(" ".join(wrapped(call, {"-n --interval": text, "-d -t": FLAG}).operands))


def rtk(call: Call) -> None:
    """It shortens the output of the command that follows, and has a few names of its own."""
    verb, *rest = wrapped(call, {"-v -u --verbose --ultra-compact": FLAG}).operands or ["gain"]
    own = {
        "read": "cat",
        "json": "cat",
        "smart": "cat",
        "log": "cat",
        "lint": "eslint",
        "grep": "grep -r",
    }
    if verb in ("gain", "deps", "discover") and not rest:
        call.flag(rules.READ)
    elif verb in ("test", "err", "summary", "proxy") and rest:
        call.run_script(" ".join(rest))  # It hands the joined words to a shell.
    elif verb in own or index.family_of(verb):
        call.run([*own.get(verb, verb).split(), *rest])
    else:
        call.flag(rules.UNCLEAR_OPTION, verb)


def with_secrets(call: Call) -> None:
    """These fetch secrets, and hand them to the command after `--`."""
    shows = {
        "secrets",
        "get",
        "read",
        "show",
        "export",
        "decrypt",
        "-d",
        "--decrypt",
        "kv",
        "item",
        "token",
    }
    split = call.args.index("--") if "--" in call.args else len(call.args)
    call.flag(rules.SECRET if shows & set(call.args[:split]) else rules.REMOTE)
    if call.args[split + 1 :]:
        call.run(call.args[split + 1 :])


def inline(call: Call) -> None:
    """An interpreter whose every use is code that the guard cannot read."""
    call.flag(rules.INLINE_CODE)
    has_program = any(
        word in ("-e", "-E", "-r") or (word[:1] == "-" and word.endswith("e")) for word in call.args
    )
    operands = [word for word in call.args if word == "-" or not word.startswith("-")]
    edits_in_place = call.name in ("perl", "ruby") and any(
        word.startswith(("-i", "-pi")) for word in call.args
    )
    if not has_program:
        code(call, operands[0] if operands else "-")
    for word in operands:
        if values.DOWNLOAD in word and word == operands[0]:
            call.flag(rules.RUN_DOWNLOAD)
        if " " not in word:
            (write if edits_in_place and "/" in word and not word.startswith("s/") else mention)(
                call, word
            )


PROGRAMS = {
    "bash zsh sh dash ash ksh mksh fish nu csh tcsh": shell,
    "source .": source,
    "eval trap": evaluate,
    "env cross-env": env,
    "command": command,
    "xargs": xargs,
    "watch": watch,
    "rtk": rtk,
    "timeout gtimeout": wrapper(
        {"-s -k --signal --kill-after": text, "--foreground --preserve-status": FLAG}, skip=1
    ),
    "time": wrapper({"-p -l -v -h": FLAG, "-f": text, "-o": write}),
    "nice ionice": wrapper({"-n -c": text}),
    "stdbuf": wrapper({"-i -o -e": text}),
    "nohup exec builtin noglob setsid unbuffer busybox chronic": wrapper(),
    "arch": lambda call: (
        wrapper({"-arm64 -arm64e -x86_64": FLAG})(call) if call.args else call.flag(rules.READ)
    ),
    "flock": flock,
    "sudo sudoedit su doas pkexec run0 runuser": as_another_user,
    "caffeinate": wrapper({"-d -i -m -s -u": FLAG, "-t": text}),
    "doppler op infisical dotenv dotenvx vault sops aws-vault direnv pass bw": with_secrets,
    "perl php lua osascript r rscript tclsh expect pwsh julia": inline,
    "parallel script tmux screen entr strace dtruss gdb lldb hyperfine chroot unshare": always(
        rules.INLINE_CODE
    ),
    "alias unalias declare typeset local readonly let mapfile readarray getopts shopt setopt unsetopt": always(
        rules.UNACCOUNTED
    ),
    "zmodload autoload emulate enable hash rehash bind fc print integer float export umask disown": always(
        rules.UNACCOUNTED
    ),
    "ulimit": bare(rules.SYSTEM, "-a -n -u -s"),
    "history": always(rules.SECRET),
}
