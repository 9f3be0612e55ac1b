"""Programs that start another program. Most pass its words on as they are."""

from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.rulekit import variables
from bellhop.guard.rulekit.access import folder, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, wrapped, wrapper
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

ENV: Options = {"-i --ignore-environment": FLAG, "-u --unset": text, "-C --chdir": folder}
XARGS: Options = {"-0 -r -t --null --no-run-if-empty": FLAG, "-n -P -L -I": text}
TIMEOUT: Options = {"-s -k --signal --kill-after": text, "--foreground --preserve-status": FLAG}
MAX_ITEMS = 100
# rtk's own names for what it runs.
RTK_VERBS = {
    "read": "cat",
    "json": "cat",
    "smart": "cat",
    "log": "cat",
    "lint": "eslint",
    "grep": "grep -r",
}
SHOWS_SECRETS = set("secrets get read show export decrypt -d --decrypt kv item token".split())


def env(call: Call) -> None:
    argv = wrapped(call, ENV).operands
    environment = dict(call.environment)
    while argv and ("=" in argv[0] or values.SECRET in argv[0]):
        name, equals, value = argv.pop(0).partition("=")
        if equals:
            variables.check_exported(call, name, value)
            environment[name] = value
        else:  # As in `env $(cat .env) ./serve`.
            call.flag(rules.UNKNOWN_VALUE)
            variables.load(call, "")
    if not argv:
        variables.check_all_printed(call)
        return
    call.only_uses_secrets = True
    call.context.environment = environment
    try:
        call.run(argv)
    finally:
        call.context.environment = call.environment


def command(call: Call) -> None:
    if call.args[:1] in (["-v"], ["-V"]):
        call.flag(rules.READ)
    else:
        wrapper({"-p": FLAG})(call)


def arch(call: Call) -> None:
    if call.args:
        wrapper({"-arm64 -arm64e -x86_64": FLAG})(call)
    else:
        call.flag(rules.READ)


def xargs(call: Call) -> None:
    arguments = wrapped(call, XARGS)
    argv = arguments.operands or ["echo"]
    if argv[0] == "rm":
        _check_wipe(call)
    given, call.stdin = call.stdin, ""
    item = given if given.endswith(values.NAME) else values.unknown_from(given)
    if markers := arguments.values("-I"):
        call.run([word.replace(markers[-1], item) for word in argv])
    elif _is_plain_list(given) and not arguments.has("-0 --null -n -L"):
        call.run([*argv, *given.split()])
    else:
        call.run([*argv, item, item])  # Several files change the meaning of `cp` or `uniq`.


def _check_wipe(call: Call) -> None:
    source = call.context.calls[-2:][0]
    listed = source.locate(source.lists_all_of) if source.lists_all_of else None
    if listed and call.context.places.is_vital(listed):
        call.flag(rules.WIPE, f"everything in {listed.real}", listed)


def _is_plain_list(given: str) -> bool:
    """Whether xargs would split known text at its spaces, and nowhere else."""
    is_plain = given.isascii() and given.replace("\n", "").isprintable()
    return is_plain and 0 < len(given.split()) <= MAX_ITEMS and set(given).isdisjoint("'\"\\")


def flock(call: Call) -> None:
    call.flag(rules.EDIT)  # It makes its lock file.
    argv = wrapped(call, {"-n -s -x": FLAG, "-w": text}).operands[1:]
    if argv[:1] in (["-c"], ["--command"]):
        call.run_script("".join(argv[1:2]))
    elif argv:
        call.run(argv)


def as_another_user(call: Call) -> None:
    """What it starts still counts for a user who has switched this rule off."""
    call.flag(rules.SUDO)
    wrapper({"-n -E -H -S -k": FLAG, "-u -g": text})(call)


def watch(call: Call) -> None:
    """It joins its words for a shell, unless it has -x."""
    arguments = wrapped(call, {"-n --interval": text, "-d -t -x --exec": FLAG})
    if arguments.has("-x --exec") and arguments.operands:
        call.run(arguments.operands)
    else:
        call.run_script(" ".join(arguments.operands))


def rtk(call: Call) -> None:
    """It shortens the output of the command that follows."""
    verb, *rest = wrapped(call, {"-v -u --verbose --ultra-compact": FLAG}).operands or ["gain"]
    if verb in ("gain", "deps", "discover") and not rest:
        call.flag(rules.READ)
    elif verb == "env":
        variables.check_all_printed(call)
    elif verb in ("test", "err", "summary", "proxy") and rest:
        _run_through_rtk(call, verb, rest)
    elif verb in RTK_VERBS or index.family_of(verb):
        call.run([*RTK_VERBS.get(verb, verb).split(), *rest])
    else:
        call.flag(rules.UNCLEAR_OPTION, verb)


def _run_through_rtk(call: Call, verb: str, words: list[str]) -> None:
    """`proxy` passes words on. The others may join them for a shell, so both readings count."""
    if len(words) == 1 or verb != "proxy":
        call.run_script(" ".join(words))
    if len(words) > 1:
        call.run(words)


def with_secrets(call: Call) -> None:
    """These fetch secrets, and hand them to the command after `--`."""
    split = call.args.index("--") if "--" in call.args else len(call.args)
    own, argv = call.args[:split], call.args[split + 1 :]
    prints_file = call.name.startswith("dotenv") and not {"list", "-p"}.isdisjoint(own)
    if prints_file or not SHOWS_SECRETS.isdisjoint(own):
        call.flag(rules.SECRET)
    else:
        call.flag(rules.USE_SECRET if argv else rules.REMOTE)
    if argv:
        variables.load(call, "")
        call.run(argv)


PROGRAMS = {
    "env cross-env": env,
    "command": command,
    "xargs": xargs,
    "watch": watch,
    "rtk": rtk,
    "timeout gtimeout": wrapper(TIMEOUT, skip=1),
    "time": wrapper({"-p -l -v -h": FLAG, "-f": text, "-o": write}),
    "nice ionice": wrapper({"-n -c": text}),
    "stdbuf": wrapper({"-i -o -e": text}),
    "nohup exec builtin noglob setsid unbuffer busybox chronic": wrapper(),
    "arch": arch,
    "flock": flock,
    "sudo sudoedit su doas pkexec run0 runuser": as_another_user,
    "caffeinate": wrapper({"-d -i -m -s -u": FLAG, "-t": text}),
    "doppler op infisical dotenv dotenvx vault sops aws-vault direnv pass bw": with_secrets,
    "parallel script tmux screen entr strace dtruss gdb lldb": always(rules.INLINE_CODE),
    "hyperfine chroot unshare": always(rules.INLINE_CODE),
}
