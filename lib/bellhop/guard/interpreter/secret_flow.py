"""Tells a secret that is shown from one that is only used.

A handler flags what its program would print. Here that is weighed against the rest of the
command: where the output goes, and what else has been loaded.
"""

from bellhop.guard import rules
from bellhop.guard.interpreter import name_lists
from bellhop.guard.rulekit import addresses, variable_names, variables
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

TESTS = ("test", "[", "[[")
# These log in with a secret in their words.
CLIENTS = set(
    """
    psql pg_dump pg_restore pg_isready pgcli createdb mysql mysqldump mysqladmin mariadb mongo
    mongosh mongodump redis-cli sqlcmd clickhouse-client sshpass migrate goose dbmate flyway
    """.split()
)
COUNTERS = set("wc md5 md5sum shasum sha1sum sha256sum sha512sum cksum".split())
DESCRIBERS = ("file", "cmp")  # With no option, these tell of a file and show none of it.
LOGIN_OPTIONS = ("token", "password", "key", "secret", "auth", "url", "dsn", "otp", "connection")
LOGINS_FROM_INPUT = ("--password-stdin", "--with-token", "--token-stdin")
# Code with one of these reads the environment.
ENVIRONMENT_WORDS = ("environ", "process.env", "getenv", "ENV", "Deno.env", "Bun.env", "dotenv_")
# With one of these, a program may print somewhere other than its output.
OTHER_OUTPUTS = ("/dev/std", "/dev/fd/", "/dev/tty", "stderr", "debug", "error")
ONLY_PRINTING = (rules.READ, rules.READ_OUTSIDE, rules.SECRET, rules.USE_SECRET, rules.ALLOW_RULE)


def check(call: Call, started: list[Call]) -> None:
    """Flags the secrets in a program's words and input. `started` are the calls that it makes."""
    _check_environment(call)
    if call.name in DESCRIBERS and not any(word.startswith("-") for word in call.argv):
        hide([call])
    if call.name in TESTS and not call.context.secrets.are_traced:
        return
    if not _is_given_secret(call) or any(map(_is_given_secret, started)):
        return
    if call.context.secrets.are_traced or not _only_uses(call):
        call.flag(rules.SECRET, "a variable")
    else:
        call.flag(rules.USE_SECRET, "a variable")


def check_stage(earlier: list[Call], own: list[Call]) -> None:
    """One command of a pipe may show nothing of the secrets that it gets, as `wc` does."""
    programs = [call for call in own if call.is_program]
    if not programs or not any(call.has(rules.SECRET) for call in (*earlier, *own)):
        return
    if all(map(hides_input, programs)):
        hide(earlier)
        return
    if len(programs) == 1 and name_lists.is_listed_by(programs[0], earlier):
        hide([*earlier, *own])


def hides_input(call: Call) -> bool:
    """Whether a program shows nothing of its input."""
    if call.name not in COUNTERS:
        return call.hides_input or _logs_in_from_input(call)
    # With some options it takes its input for a list of files, and names those that it lacks.
    checks_a_list = call.name != "wc" and "-c" in call.argv
    return not checks_a_list and not any(word.startswith("--") for word in call.argv)


def hide(calls: list[Call]) -> bool:
    """Notes that nobody sees what these calls print. Returns whether that held a secret."""
    showing = [call for call in calls if call.has(rules.SECRET)]
    if not showing or showing[0].context.secrets.are_traced or not all(map(_only_prints, calls)):
        return False
    for call in showing:
        call.reflag(rules.SECRET, rules.USE_SECRET)
    return True


def _is_given_secret(call: Call) -> bool:
    return any(values.SECRET in value for value in (*call.argv, call.stdin))


def _check_environment(call: Call) -> None:
    """What is loaded is shown by tracing, and by anything that prints the environment."""
    if call.name == "set" and any(map(_starts_tracing, call.args)):
        variables.start_tracing(call)
    has_secrets = call.context.secrets.are_loaded or call.has(rules.USE_SECRET)
    if has_secrets and _prints_environment(call):
        variables.check_all_printed(call)


def _prints_environment(call: Call) -> bool:
    if call.name in ("docker", "podman") and call.argv[-1] in ("env", "printenv"):
        return True
    code = " ".join([*call.argv[1:], call.stdin])
    return call.has(rules.INLINE_CODE) and any(word in code for word in ENVIRONMENT_WORDS)


def _starts_tracing(word: str) -> bool:
    is_flag = word.startswith("-") and ("x" in word or "v" in word)
    return is_flag or word in ("xtrace", "verbose")


def _only_uses(call: Call) -> bool:
    if call.only_uses_secrets or call.name in CLIENTS or hides_input(call):
        return True
    if call.has(rules.INLINE_CODE, rules.NETWORK) or values.SECRET in call.argv[0] + call.stdin:
        return False
    if call.has(rules.UNKNOWN, rules.PROJECT_CODE, rules.BUILD) and not call.has(rules.REMOTE):
        return True
    return _only_logs_in(call)


def _only_logs_in(call: Call) -> bool:
    if call.has(rules.READ, rules.LOCAL_GIT) and not call.verbs:
        return False  # Such as echo, which takes no option for a login.
    pairs = zip(call.argv, call.argv[1:], strict=False)
    return all(_is_login(call, before, word) for before, word in pairs if values.SECRET in word)


def _is_login(call: Call, before: str, word: str) -> bool:
    """Whether a word with a secret in it is there to log in with."""
    if "://" in word:
        return addresses.may_receive_secrets(call, word)
    name, equals, _ = word.partition("=")
    if equals and name.isupper():
        return variable_names.is_secret(name)
    option = name if equals else before
    if option == "-p":
        return "login" in call.argv or "upload" in call.argv
    return option.startswith("--") and option.endswith(LOGIN_OPTIONS)


def _logs_in_from_input(call: Call) -> bool:
    return "login" in call.argv and any(word in LOGINS_FROM_INPUT for word in call.argv)


def _only_prints(call: Call) -> bool:
    """Whether all that the call does with a secret is to write it to its output."""
    if call.name == ">&" or (call.name == "security" and "-g" in call.argv):
        return False
    if any(output in word for word in call.argv for output in OTHER_OUTPUTS):
        return False
    return hides_input(call) or all(found.rule in ONLY_PRINTING for found in call.findings)
