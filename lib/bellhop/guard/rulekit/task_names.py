"""Judges a task, or a program that no table knows, by its name.

`test:unit` is routine, and `db:reset` is not.
"""

from bellhop.guard import rules
from bellhop.guard.verdict import Rule
from bellhop.shell import values

MAX_NAME = 200
RISKS = {
    rules.REMOTE: """
        deploy release publish push upload ship promote rollout rollback prod production staging
        live migrate migration provision apply sync send submit put post login logout notarize
        distribute jib create migrations releases
    """,
    rules.DELETE: """
        delete remove rm del clean cleanup clear purge prune wipe destroy drop reset erase nuke
        truncate trash teardown flush distclean clobber revoke revert restore abandon discard
        dropdb resetdb
    """,
    rules.INSTALL: "install uninstall reinstall upgrade update setup bootstrap download add bump",
    rules.KILL: "kill stop restart down terminate shutdown reboot",
    rules.INLINE_CODE: "exec eval shell sudo ssh",
    rules.EDIT: "write overwrite replace rename move inplace force",
}
REMOTE_STEMS = ("deploy", "publish", "upload")  # These count inside a word too, as in `predeploy`.
ROUTINE = """
    build compile assemble test tests spec specs e2e check checks verify validate lint linter vet
    typecheck tsc mypy clippy fmt format prettier eslint ruff pytest jest vitest cov coverage
    bench benchmark javadoc analyze codegen detekt ktlint spotless checkstyle rubocop credo
    dialyzer
"""
# Routine alone, but they say little beside another word: `terraform-dev` is no dev server.
ROUTINE_ALONE = """
    all dev watch help ci doc docs html unit types style bundle package classes jar tasks
    dependencies
"""
NEVER_ROUTINE = "db database seed seeds docker image pages"
SWITCHED_OFF = ("", "0", "false", "no", "off")


def words(name: str) -> set[str]:
    """A name's words in lower case, split at punctuation, and both split and not at camelCase."""
    whole, split = "", ""
    for char in name:
        if not char.isalnum():
            char = " "
        elif char.isupper():
            split += " "
        whole += char
        split += char
    return set(f"{whole} {split}".lower().split())


def risk(*names: str) -> Rule | None:
    """The rule that any of the names calls for."""
    joined = " ".join(name[:MAX_NAME] for name in names)
    if any(stem in joined.lower() for stem in REMOTE_STEMS):
        return rules.REMOTE
    found = words(joined)
    for rule, risky in RISKS.items():
        if _has_any(found, risky):
            return rule
    return None


def rule_for_task(name: str) -> Rule:
    if not values.is_known(name):
        return rules.UNKNOWN_VALUE
    found = words(name)
    if "build" in found and found <= {"build", "prod", "production"}:
        return rules.BUILD
    is_routine = _sounds_routine(found)
    rule = risk(name)
    # `format:write` is what a formatter is for.
    if rule and not (rule == rules.EDIT and is_routine):
        return rule
    if is_routine and not _has_any(found, NEVER_ROUTINE):
        return rules.BUILD
    return rules.UNKNOWN


def rule_for_switch(name: str, value: str = "1") -> Rule | None:
    """The rule for a setting such as `PUSH=1`, which can turn a build into a release."""
    if value.lower() in SWITCHED_OFF:
        return None
    rule = risk(name)
    if rule in (rules.REMOTE, rules.DELETE):
        return rule
    return None


def _sounds_routine(found: set[str]) -> bool:
    return _has_any(found, ROUTINE) or (bool(found) and found <= set(ROUTINE_ALONE.split()))


def _has_any(found: set[str], listed: str) -> bool:
    return not found.isdisjoint(listed.split())
