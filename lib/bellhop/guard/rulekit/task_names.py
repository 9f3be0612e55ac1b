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
        distribute jib create migrations releases testflight appstore playstore pypi
        testpypi flash reflash mainnet
    """,
    rules.DELETE: """
        delete remove rm del clean cleanup clear purge prune wipe destroy drop reset erase nuke
        truncate trash teardown flush distclean clobber revoke revert restore abandon discard
        dropdb resetdb premove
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
    stylelint oxlint biome knip shellcheck swiftlint
    dialyzer flake8 pylint pyright black isort typing linting unittest unittests
"""
# Routine alone, but they say little beside another word: `terraform-dev` is no dev server.
ROUTINE_ALONE = """
    all dev watch help ci doc docs html unit types style bundle package classes jar tasks
    dependencies projects
"""
# These may be about a real system, whatever stands beside them.
NEVER_ROUTINE = """
    db database seed seeds docker image pages remote registry ghcr dockerhub heroku vercel netlify
    firebase s3 aws gcp azure k8s prd stg preprod canary beta sign tag announce notify deliver burn
    ota dfu store device commit merge email sms cloud real cdn sentry autocommit disk
"""
ALSO_LOCAL = "create post put apply sync"  # As in `node create-icons.js`.
CONJUNCTIONS = ("and", "then")
TESTS = """
    test tests t spec specs e2e bench pytest jest vitest mocha ava tap rspec phpunit pest playwright
    cypress ctest tox nox unittest bats gotestsum eunit ct runtest
"""
# A build is for production as often as not, and never goes near it.
ONLY_BUILDS = "build compile assemble bundle package lint format fmt typecheck"
# Settings that aim tests at real services, such as Terraform's TF_ACC.
REAL_RUNS = "acc acceptance"
SWITCHED_OFF = ("", "0", "false", "no", "off")


def split(name: str) -> list[str]:
    """A name's words in order and in lower case, split at punctuation and at camelCase."""
    spaced = ""
    for char in name:
        if char.isupper() and not spaced[-1:].isupper():
            spaced += " "
        spaced += char if char.isalnum() else " "
    return spaced.lower().split()


def words(name: str) -> set[str]:
    """A name's words, where TestFlight counts both as two and as one."""
    return {*split(name), *split(name.lower())}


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
    """A task is routine only if all that it names is: `build-and-ship` names two things."""
    if not values.is_known(name):
        return rules.UNKNOWN_VALUE
    found = words(name)
    if _is_routine_despite_its_words(found):
        return rules.BUILD
    is_routine = all(_sounds_routine(step) for step in _steps(name))
    rule = risk(name)
    # `format:write` is what a formatter is for.
    if rule and not (rule == rules.EDIT and is_routine):
        return rule
    if is_routine and not _has_any(found, NEVER_ROUTINE):
        return rules.BUILD
    return rules.UNKNOWN


def rule_for_target(name: str) -> Rule:
    """The rule for something to build, whose name is the project's own choice, as `mylib` is."""
    if not values.is_known(name):
        return rules.UNKNOWN_VALUE
    if rule := risk(name):
        return rule
    return rules.UNKNOWN if _has_any(words(name), NEVER_ROUTINE) else rules.BUILD


def rule_for_switch(name: str, value: str = "1") -> Rule | None:
    """The rule for a setting such as `PUSH=1`, which can turn a build into a release."""
    if value.lower() in SWITCHED_OFF:
        return None
    if _has_any(words(name), REAL_RUNS):
        return rules.REMOTE
    rule = risk(name)
    if rule in (rules.REMOTE, rules.DELETE):
        return rule
    return None


def says_at_most_clean(name: str) -> bool:
    """Whether a task's name holds no warning word but `clean`."""
    others = words(name) - {"clean"}
    return not risk(*others) and not _has_any(others, NEVER_ROUTINE)


def is_remote_step(task: str, argv: list[str]) -> bool:
    """Whether a script of the project's sounds remote, even as one step of a routine task."""
    found = words(" ".join(word[:MAX_NAME] for word in argv)) - set(ALSO_LOCAL.split())
    if only_builds(task):
        found -= {"prod", "production"}
    return risk(*found) == rules.REMOTE


def runs_tests(name: str) -> bool:
    return _has_any(words(name), TESTS)


def only_builds(name: str) -> bool:
    return _has_any(words(name), ONLY_BUILDS) and not runs_tests(name)


def _is_routine_despite_its_words(found: set[str]) -> bool:
    is_production_build = "build" in found and found <= {"build", "prod", "production"}
    return is_production_build or found in ({"pre", "commit"}, {"precommit"})


def _steps(name: str) -> list[set[str]]:
    """The words of each thing that a name joins with `and`."""
    steps: list[set[str]] = [set()]
    for word in split(name):
        if word in CONJUNCTIONS:
            steps.append(set())
        else:
            steps[-1].add(word)
    return steps if len(steps) > 1 else [words(name)]


def _sounds_routine(found: set[str]) -> bool:
    return _has_any(found, ROUTINE) or (bool(found) and found <= set(ROUTINE_ALONE.split()))


def _has_any(found: set[str], listed: str) -> bool:
    return not found.isdisjoint(listed.split())
