"""What a name says about a task or a program that no table knows: `test:unit` is routine, `db:reset` is not."""

from bellhop.shell import values

RISKS = {
    "remote": "deploy release publish push upload ship promote rollout rollback prod production staging live "
    "migrate provision apply sync send submit login logout notarize distribute",
    "delete": "delete remove rm del clean cleanup clear purge prune wipe destroy drop reset erase nuke truncate "
    "trash teardown flush distclean clobber revoke",
    "install": "install uninstall reinstall upgrade update setup bootstrap download add bump",
    "kill": "kill stop restart down terminate shutdown reboot",
    "inline-code": "exec eval shell sudo ssh",
    "edit": "write overwrite replace rename move inplace force",
}
ROUTINE = {
    *("build", "compile", "assemble", "bundle", "all", "package", "test", "tests", "spec", "specs", "unit", "e2e"),
    *("check", "checks", "verify", "validate", "lint", "linter", "vet", "typecheck", "types", "tsc", "mypy", "clippy"),
    *("fmt", "format", "prettier", "eslint", "ruff", "pytest", "jest", "vitest", "style", "cov", "coverage", "bench"),
    *("benchmark", "doc", "docs", "javadoc", "dev", "watch", "help", "ci", "analyze", "codegen", "classes", "jar"),
    *("detekt", "ktlint", "spotless", "checkstyle", "rubocop", "credo", "dialyzer", "tasks", "dependencies"),
}


def words(name: str) -> set[str]:
    """Splits at punctuation and at camelCase."""
    spaced = (" " + char if char.isupper() else char if char.isalnum() else " " for char in name)
    plain = (char if char.isalnum() else " " for char in name)
    return {*"".join(spaced).lower().split(), *"".join(plain).lower().split()}


def risk(*names: str) -> str | None:
    """The rule that any of the names calls for."""
    found = words(" ".join(name[:200] for name in names))
    return next((rule for rule, risky in RISKS.items() if not found.isdisjoint(risky.split())), None)


def of_task(name: str) -> str:
    if not values.is_known(name):
        return "unknown-value"
    is_routine = not ROUTINE.isdisjoint(words(name))
    found = risk(name)
    # `format:write` is what a formatter is for, and `db:dev` is no build.
    if found and not (found == "edit" and is_routine):
        return found
    return "build" if is_routine and words(name).isdisjoint(("db", "database", "seed", "docker")) else "unknown"
