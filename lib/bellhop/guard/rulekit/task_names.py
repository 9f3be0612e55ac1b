"""What a name says about a task or a program that no table knows: `test:unit` is routine, `db:reset` is not."""

from bellhop.guard import rules
from bellhop.guard.verdict import Rule
from bellhop.shell import values

RISKS = {
    rules.REMOTE: "deploy release publish push upload ship promote rollout rollback prod production staging live "
    "migrate migration provision apply sync send submit put post login logout notarize distribute jib "
    "create migrations releases",
    rules.DELETE: "delete remove rm del clean cleanup clear purge prune wipe destroy drop reset erase nuke truncate "
    "trash teardown flush distclean clobber revoke revert restore abandon discard dropdb resetdb",
    rules.INSTALL: "install uninstall reinstall upgrade update setup bootstrap download add bump",
    rules.KILL: "kill stop restart down terminate shutdown reboot",
    rules.INLINE_CODE: "exec eval shell sudo ssh",
    rules.EDIT: "write overwrite replace rename move inplace force",
}
REMOTE_STEMS = ("deploy", "publish", "upload")  # These count inside a word too, as in `predeploy`.
ROUTINE = {
    *(
        "build",
        "compile",
        "assemble",
        "test",
        "tests",
        "spec",
        "specs",
        "e2e",
        "check",
        "checks",
        "verify",
        "validate",
    ),
    *(
        "lint",
        "linter",
        "vet",
        "typecheck",
        "tsc",
        "mypy",
        "clippy",
        "fmt",
        "format",
        "prettier",
        "eslint",
        "ruff",
    ),
    *(
        "pytest",
        "jest",
        "vitest",
        "cov",
        "coverage",
        "bench",
        "benchmark",
        "javadoc",
        "analyze",
        "codegen",
    ),
    *("detekt", "ktlint", "spotless", "checkstyle", "rubocop", "credo", "dialyzer"),
}
# Routine alone, but they say little beside another word: `terraform-dev` is no dev server.
ROUTINE_ALONE = {
    *(
        "all",
        "dev",
        "watch",
        "help",
        "ci",
        "doc",
        "docs",
        "html",
        "unit",
        "types",
        "style",
        "bundle",
        "package",
    ),
    *("classes", "jar", "tasks", "dependencies"),
}
NEVER_ROUTINE = ("db", "database", "seed", "seeds", "docker", "image", "pages")


def words(name: str) -> set[str]:
    """Splits at punctuation and at camelCase."""
    spaced = (" " + char if char.isupper() else char if char.isalnum() else " " for char in name)
    plain = (char if char.isalnum() else " " for char in name)
    return {*"".join(spaced).lower().split(), *"".join(plain).lower().split()}


def risk(*names: str) -> Rule | None:
    """The rule that any of the names calls for."""
    joined = " ".join(name[:200] for name in names)
    if any(stem in joined.lower() for stem in REMOTE_STEMS):
        return rules.REMOTE
    found = words(joined)
    return next(
        (rule for rule, risky in RISKS.items() if not found.isdisjoint(risky.split())), None
    )


def rule_for_task(name: str) -> Rule:
    if not values.is_known(name):
        return rules.UNKNOWN_VALUE
    parts = words(name)
    if "build" in parts and parts <= {"build", "prod", "production"}:
        return rules.BUILD
    is_routine = not ROUTINE.isdisjoint(parts) or (bool(parts) and parts <= ROUTINE_ALONE)
    found = risk(name)
    # `format:write` is what a formatter is for.
    if found and not (found == rules.EDIT and is_routine):
        return found
    return rules.BUILD if is_routine and parts.isdisjoint(NEVER_ROUTINE) else rules.UNKNOWN


def rule_for_switch(name: str, value: str = "1") -> Rule | None:
    """The rule for a setting such as `PUSH=1`, which can turn a build into a release."""
    found = risk(name)
    return (
        found
        if found in (rules.REMOTE, rules.DELETE)
        and value.lower() not in ("", "0", "false", "no", "off")
        else None
    )
