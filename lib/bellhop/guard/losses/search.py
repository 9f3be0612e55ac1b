"""Looks at one program for a loss that no checkpoint can mend."""

from bellhop.base.hints import Callable
from bellhop.guard import rules
from bellhop.guard.losses import (
    crontab,
    databases,
    elsewhere,
    files,
    git,
    inline_code,
    kubernetes,
    launchers,
    plain_words,
    rows,
    rsync,
    saved_plans,
    web,
)
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.losses.tables import cloud, forges, infrastructure, storage
from bellhop.guard.losses.tables import databases as database_tools
from bellhop.guard.programs import own_commands
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule

Finder = Callable[[Invocation], None]

TABLES = (
    (database_tools.TABLE, rules.LOSE_DATA),
    (storage.TABLE, rules.LOSE_RESOURCE),
    (infrastructure.TABLE, rules.LOSE_RESOURCE),
    (cloud.TABLE, rules.LOSE_RESOURCE),
    (forges.TABLE, rules.LOSE_RESOURCE),
)
# A `--dry-run` says nothing about these. To macOS's rm it is a file, and to ssh another's option.
WITHOUT_DRY_RUN: dict[str, Finder] = {
    "rm unlink shred srm truncate rimraf del-cli": files.rm,
    "ssh autossh": elsewhere.ssh,
    "docker podman nerdctl docker-compose podman-compose": elsewhere.docker,
    "kubectl oc": elsewhere.kubectl,
    "ansible": elsewhere.ansible,
    "lxc incus multipass": elsewhere.lxc,
    " ".join(elsewhere.COMMAND_OPTIONS): elsewhere.by_option,
}
# For these, a row of words cannot say what is lost.
HANDLERS: dict[str, Finder] = {
    "rsync": rsync.examine,
    "crontab": crontab.examine,
    "terraform tofu": saved_plans.examine,
    "git": git.examine,
    "kubectl oc": kubernetes.examine,
    databases.SQL_CLIENTS: databases.sql_client,
    databases.SQL_HOSTS: databases.sql_host,
    "mongosh mongo": databases.mongo,
    "redis-cli valkey-cli keydb-cli": databases.redis,
    "curl http https xh gh glab": web.examine,
    "python node bun deno tsx ruby perl rails manage.py artisan": inline_code.examine,
}
_rows: dict[str, list[tuple[rows.Rows, Rule]]] = {}  # By program, once it has been looked up.


def examine(call: Call) -> None:
    """Flags what the program would lose. It is called only if the program is not safe."""
    for argv in launchers.spellings(call.argv):
        command = Invocation(call, argv)
        if command.name == "bellhop" and call.name != "bellhop":
            call.flag(own_commands.bellhop_rule(command.args), " ".join(argv[:2]))
        for handler in _finders_for(command.name, WITHOUT_DRY_RUN):
            handler(command)
        if not command.is_dry_run:
            for handler in _finders_for(command.name, HANDLERS):
                handler(command)
            _look_up(command)


def _finders_for(program: str, table: dict[str, Finder]) -> list[Finder]:
    return [table[names] for names in table if program in names and program in names.split()]


def _rows_for(program: str) -> list[tuple[rows.Rows, Rule]]:
    if program not in _rows:
        _rows[program] = [(rows.rows_for(table, program), rule) for table, rule in TABLES]
    return _rows[program]


def _look_up(command: Invocation) -> None:
    for own_rows, rule in _rows_for(command.name):
        loss = rows.find_loss(own_rows, command)
        if loss is None:
            continue
        if loss != rows.QUIET and not (rule == rules.LOSE_DATA and databases.is_for_tests(command)):
            command.lose(rule, loss)
        return
    plain_words.examine(command)
