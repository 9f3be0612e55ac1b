"""Looks at one program for a loss that no checkpoint can mend."""

from collections.abc import Callable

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
    web,
)
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.losses.tables import cloud, forges, infrastructure, storage
from bellhop.guard.losses.tables import databases as database_tools
from bellhop.guard.programs import own_commands
from bellhop.guard.rulekit.call import Call

TABLES = (
    (database_tools.TABLE, rules.LOSE_DATA),
    (storage.TABLE, rules.LOSE_RESOURCE),
    (infrastructure.TABLE, rules.LOSE_RESOURCE),
    (cloud.TABLE, rules.LOSE_RESOURCE),
    (forges.TABLE, rules.LOSE_RESOURCE),
)
# These start a command somewhere else. A `--dry-run` among their words may be that command's.
CARRIERS: dict[str, Callable[[Invocation], None]] = {
    "ssh autossh": elsewhere.ssh,
    "docker podman nerdctl docker-compose podman-compose": elsewhere.docker,
    "kubectl oc": elsewhere.kubectl,
    "lxc incus multipass": elsewhere.lxc,
    " ".join(elsewhere.COMMAND_OPTIONS): elsewhere.by_option,
}
# For these, a row of words cannot say what is lost.
HANDLERS: dict[str, Callable[[Invocation], None]] = {
    "rm unlink shred srm truncate rimraf del-cli": files.rm,
    "rsync": rsync.examine,
    "crontab": crontab.examine,
    "git": git.examine,
    "kubectl oc": kubernetes.examine,
    databases.SQL_CLIENTS: databases.sql_client,
    databases.SQL_HOSTS: databases.sql_host,
    "mongosh mongo": databases.mongo,
    "redis-cli valkey-cli keydb-cli": databases.redis,
    "curl http https xh gh glab": web.examine,
    "python node bun deno tsx ruby perl rails manage.py artisan": inline_code.examine,
}


def examine(call: Call) -> None:
    """Flags what the program would lose. It is called only if the program is not safe."""
    for argv in launchers.spellings(call.argv):
        command = Invocation(call, argv)
        if command.name == "bellhop" and call.name != "bellhop":
            call.flag(own_commands.bellhop_rule(command.args), " ".join(argv[:2]))
        _run_handlers(CARRIERS, command)
        if not command.is_dry_run:
            _run_handlers(HANDLERS, command)
            _look_up(command)


def _run_handlers(handlers: dict[str, Callable[[Invocation], None]], command: Invocation) -> None:
    for names, handler in handlers.items():
        if command.name in names.split():
            handler(command)


def _look_up(command: Invocation) -> None:
    for table, rule in TABLES:
        loss = rows.find_loss(rows.rows_for(table, command.name), command)
        if loss is None:
            continue
        if loss != rows.QUIET and not (rule == rules.LOSE_DATA and databases.is_for_tests(command)):
            command.lose(rule, loss)
        return
    plain_words.examine(command)
