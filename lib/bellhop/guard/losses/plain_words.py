"""The fallback for programs, scripts and tasks that no row knows: what their own words say."""

from itertools import pairwise

from bellhop.guard import rules
from bellhop.guard.losses import databases
from bellhop.guard.losses.invocation import Invocation, is_throwaway, name_parts
from bellhop.guard.losses.launchers import VIEWERS
from bellhop.guard.programs import index


def _words(text: str) -> set[str]:
    return set(text.split())


# Alone, each of these says that something goes for good.
FINAL_VERBS = _words("destroy nuke wipe obliterate unpublish dropdb resetdb flushall flushdb")
# The other verbs need a noun beside them.
REMOVING_VERBS = _words("delete remove rm del purge erase terminate teardown drop expire forget")
DATA_VERBS = _words("drop reset truncate flush purge erase delete remove rm del")
DATA = _words("""
    db database databases table tables keyspace collection collections dataset datasets catalogs
""")
RESETTING_VERBS = _words("drop reset fresh refresh")
MIGRATIONS = _words("migrate migration migrations")
RESOURCES = _words("""
    cluster clusters bucket buckets volume volumes disk disks backup backups snapshot snapshots
    instance instances server servers vm vms droplet stack stacks project projects repo repos
    repository release releases namespace namespaces app apps site sites org organization account
    tenant topic topics stream queue index indexes indices vault zone infra infrastructure
    workspace service services environment deployment prod production redis postgres kafka
""")
VERBS = FINAL_VERBS | REMOVING_VERBS | DATA_VERBS
# After one of these, a verb is only a name.
HARMLESS_VERBS = _words("""
    list ls get show describe status help search find grep explain plan preview check test lint
    create new add install uninstall generate g make build deploy exec log logs echo docs comment
""")
MADE_AGAIN = _words("cache caches modules deps dist build artifacts venv simulator derived")
# These have a table for approving, but their operands are still subcommands or tasks.
TASK_RUNNERS = _words("make gmake just task mise rake rails mix invoke inv fab poe composer deno")
MAX_WORDS = 4


def examine(command: Invocation) -> None:
    if not _takes_subcommands(command.name):
        return
    words = [command.name, *_subcommands(command)]
    spoken = " ".join(words)
    parts = set(name_parts(spoken))
    if parts & MADE_AGAIN or is_throwaway(spoken):
        return
    nouns = _nouns(words)
    if _loses_data(words, parts, nouns):
        if not databases.is_for_tests(command):
            command.lose(rules.LOSE_DATA, f"delete data, to judge by the words `{spoken}`")
    elif parts & FINAL_VERBS or (parts & REMOVING_VERBS and nouns & RESOURCES):
        loss = f"delete something for good, to judge by the words `{spoken}`"
        command.lose(rules.LOSE_RESOURCE, loss)


def _loses_data(words: list[str], parts: set[str], nouns: set[str]) -> bool:
    if parts & DATA_VERBS and nouns & DATA:
        return True
    if "drop" in parts and "schema" in nouns:
        return True
    return bool(parts & RESETTING_VERBS and nouns & MIGRATIONS) or words[1:] == ["drop"]


def _nouns(words: list[str]) -> set[str]:
    """What a verb may act on. In `remove-app-icon`, that is the icon and not the app."""
    endings = VERBS | RESETTING_VERBS | _words("all hard force local dev prod py sh js ts rb")
    found = set()
    for parts in map(name_parts, words):
        found.update(parts[-1:])
        found.update(part for part, following in pairwise(parts) if following in endings)
    return found


def _takes_subcommands(name: str) -> bool:
    if name in VIEWERS:
        return False
    return name in TASK_RUNNERS or index.family_of(name) in (None, "cloud")


def _subcommands(command: Invocation) -> list[str]:
    """The first operands, up to a harmless verb. Values, paths and sentences are left out."""
    found: list[str] = []
    for at, word in enumerate(command.words):
        if at in command.maybe_values or not _may_be_subcommand(command, word):
            continue
        has_verb = not VERBS.isdisjoint(name_parts(" ".join([command.name, *found])))
        if not has_verb and HARMLESS_VERBS.intersection(name_parts(word)[:1]):
            break
        found.append(word)
        if len(found) == MAX_WORDS:
            break
    return found


def _may_be_subcommand(command: Invocation, word: str) -> bool:
    if " " in word or "=" in word:
        return False
    if command.name == "ansible-playbook" or not ("." in word or "/" in word):
        return True
    parts = name_parts(word)  # Such as `vm.destroy` and `migrate/fresh`.
    return len(parts) == 2 and parts[1] in FINAL_VERBS | RESETTING_VERBS and word[0].isalpha()
