"""Notices a test run that is aimed at a real system, or that is given a script to run."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import addresses, option_names, task_names
from bellhop.guard.rulekit.call import Call

REAL = {"prod", "production", "prd", "preprod", "staging", "live", "mainnet", "real"}
# These choose tests by their names, which may hold any word.
NAME_FILTERS = """
    -k -t -g -n -run -skip -bench -R -E --grep --filter --tests --name --example --exclude --skip
    --ignore --deselect --testNamePattern --test-name-pattern --grep-invert --test -p --package
"""
HOST_WORDS = ("host", "hostname", "server", "endpoint", "domain", "url", "addr", "address")
TEST_WORDS = {"test", "tests", "spec", "specs", "e2e", "bench", "conftest", "features"}
SCRIPT_ENDINGS = (".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".sh", ".php")


def check_target(call: Call) -> None:
    """Flags an argument such as `--env=production` or `--settings shop.prod`."""
    for previous, word in zip(["", *call.args], call.args, strict=False):
        option, value = previous, word
        if word.startswith("-") and "=" in word:
            option, _, value = word.partition("=")
        if option in NAME_FILTERS.split():
            continue
        if _names_real_system(option, value) or _names_other_machine(option, value):
            call.flag(rules.REMOTE, f"{call.title} {word}")


def check_is_test(call: Call, value: str) -> None:
    """An operand of a test runner that runs any file that it is given, test or not."""
    path = value.partition("::")[0]
    if call.verbs[-1:] == ["unittest"]:
        path = option_names.source_file(call, path) or path
    if not path.endswith(SCRIPT_ENDINGS):
        return
    inside = os.path.join(call.cwd, path).removeprefix(call.context.places.root or "")
    if TEST_WORDS.isdisjoint(task_names.words(inside)):
        call.flag(task_names.risk(os.path.basename(path)) or rules.PROJECT_CODE, path)


def _names_other_machine(option: str, value: str) -> bool:
    """As in `--db-host db.example.com`, or in the setting `-Ddb.host=10.2.3.4`."""
    if "=" in value:
        option, _, value = value.partition("=")
    elif not option.startswith("-"):
        return False
    if not option.lower().endswith(HOST_WORDS) or value.startswith("-"):
        return False
    return "." in addresses.Address(value).host.strip(".") and not addresses.is_local(value)


def _names_real_system(option: str, value: str) -> bool:
    words = task_names.words(value[: task_names.MAX_NAME])
    if REAL.isdisjoint(words) or not words.isdisjoint(("not", "no", "skip")):
        return False
    if value.startswith("-") or value.lower() in REAL:
        return True
    # Any other operand is a test's file or name, and so is a path after a flag such as -v.
    is_test_file = "/" in value and not TEST_WORDS.isdisjoint(words)
    names_settings = any(word in option.lower() for word in ("conf", "env", "settings"))
    return option.startswith("-") and option != "--" and (names_settings or not is_test_file)
