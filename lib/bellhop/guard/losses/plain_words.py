"""The fallback for programs, scripts and tasks that no table knows: what their own words say."""

from bellhop.guard import rules
from bellhop.guard.losses import databases
from bellhop.guard.losses.command import Command, is_throwaway, name_parts
from bellhop.guard.programs import index

# Alone, each of these says that something goes for good.
FINAL_VERBS = set("destroy nuke wipe obliterate unpublish dropdb resetdb flushall flushdb".split())
DATA_VERBS = set("drop reset truncate flush purge erase delete remove rm del".split())
DATA = set("db database databases table tables keyspace collection collections dataset".split())
REMOVING_VERBS = set(
    "delete remove rm del purge prune erase terminate teardown drop expire".split()
)
RESOURCES = set(
    """
    cluster clusters bucket buckets volume volumes disk disks backup backups snapshot snapshots
    instance instances server servers vm vms droplet stack stacks project projects repo repos
    repository release releases namespace namespaces app apps site sites org organization account
    redis postgres kafka
    tenant topic topics stream queue index indexes indices vault zone infra infrastructure
    workspace service services environment deployment prod production
""".split()
)
# With one of these before it, a verb is only spoken of.
HARMLESS_VERBS = set(
    """
    list ls get show describe status help search find grep explain plan preview check test lint
    create new add install uninstall generate g make build run exec log logs echo docs comment
""".split()
)
MADE_AGAIN = set(
    "cache caches node modules deps dist build artifacts venv simulator derived".split()
)
# These have a table for approving, but their operands are still subcommands or tasks.
TASK_RUNNERS = "make gmake just task mise rake rails mix invoke inv fab poe composer nx turbo deno"
# These open or look up what they are given.
VIEWERS = "code cursor subl idea zed tldr man info apropos whatis pydoc ri perldoc say cowsay"
MAX_WORDS = 4


def examine(command: Command) -> None:
    if not _takes_subcommands(command.name):
        return
    words = _leading_words(command)
    parts = _parts_before_harmless_verb(command.name, words)
    if parts & MADE_AGAIN or is_throwaway(" ".join([command.name, *words])):
        return
    spoken = " ".join([command.name, *words])
    if parts & DATA_VERBS and parts & DATA:
        if not databases.is_for_tests(command):
            command.lose(rules.LOSE_DATA, f"delete data, by the words `{spoken}`")
    elif parts & FINAL_VERBS or (parts & REMOVING_VERBS and parts & RESOURCES):
        command.lose(rules.LOSE_RESOURCE, f"delete something for good, by the words `{spoken}`")


def _takes_subcommands(name: str) -> bool:
    if name in VIEWERS.split():
        return False
    return name in TASK_RUNNERS.split() or index.family_of(name) in (None, "cloud")


def _leading_words(command: Command) -> list[str]:
    """The first operands that could be subcommands: no values, paths or sentences."""
    words = [word for at, word in enumerate(command.words) if at not in command.maybe_values]
    if command.name in TASK_RUNNERS.split() and words[:1] == ["run"]:
        words = words[1:]
    return [word for word in words[:MAX_WORDS] if not any(char in word for char in " /=.")]


def _parts_before_harmless_verb(program: str, words: list[str]) -> set[str]:
    found: set[str] = set()
    for word in [program, *words]:
        parts = name_parts(word)
        has_verb = bool(found & (FINAL_VERBS | DATA_VERBS | REMOVING_VERBS))
        if parts and parts[0] in HARMLESS_VERBS and word not in ("make", program) and not has_verb:
            break
        found.update(parts)
    return found
