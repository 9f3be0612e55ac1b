"""Database clients: what they are told to run, and whether the database is only for tests."""

from bellhop.base.hazards import Effect
from bellhop.base.slow import re
from bellhop.guard import rules
from bellhop.guard.losses import inputs, sql
from bellhop.guard.losses.invocation import Invocation, is_throwaway
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

SQL_CLIENTS = """
    psql pgcli mysql mariadb mycli mysqlsh usql cqlsh ysqlsh sqlcmd sqlplus sqlcl isql clickhouse
    clickhouse-client cockroach snowsql snow trino presto beeline hive spark-sql impala-shell bq
    cypher-shell influx turso pscale vsql db2 surreal sqlite3 litecli duckdb
"""
# These run SQL under one of the subcommands below.
SQL_HOSTS = "wrangler heroku supabase prisma typeorm wp drush fly flyctl aws gcloud rails manage.py"
SQL_SUBCOMMANDS = """
    execute pg:psql psql query sql:query sqlq connect execute-statement execute-sql
    start-query-execution dbconsole dbshell
"""
FILE_DATABASES = ("sqlite3", "litecli", "duckdb")
FILE_OPTIONS = "-f --file -i --input-file -init --queries-file"
INCLUDE = r"(?m)(?:^|;)[ \t]*(?:\\ir?|\\\.|source|\.read) +([^\s;]+)"
DATABASE_OPTIONS = """
    -d -D --dbname --database --db --env --environment -e --settings --url --uri --database-url
    --config -a --app
"""
DATABASE_VARIABLES = ("_ENV", "DATABASE", "DATABASE_URL", "DB_URL", "DB_NAME", "SETTINGS_MODULE")
CONNECTION_OPTIONS = "-h --host -U -u --user --username -p -P --port -c --command -e --execute -f"
NAMED_BY_OPERAND = "psql pgcli mysql mariadb mycli mysqladmin mongosh mongo dropdb".split()

MONGO_LOSSES = {
    r"\.dropDatabase\(": "drop the database",
    r"\.drop\(\s*\)": "drop a collection",
    r"\.(?:deleteMany|remove)\(\s*(?:\{\s*\})?\s*\)": "delete every document of a collection",
}


def is_for_tests(command: Invocation) -> bool:
    """Whether what names the command's database says that it is a throwaway."""
    if named := _names_in_arguments(command):
        return any(map(is_throwaway, named))
    if any(map(_loads_test_settings, [command.call, *inputs.earlier_calls(command.call)][:3])):
        return True
    assignments = dict(word.partition("=")[::2] for word in command.words if "=" in word)
    variables = command.call.environment | assignments
    named = [value for name, value in variables.items() if name.endswith(DATABASE_VARIABLES)]
    return bool(named) and all(map(is_throwaway, named))


def _loads_test_settings(call: Call) -> bool:
    """As in `dotenv -e .env.test -- ...` and `source .env.test`."""
    loads = call.name in ("source", ".") or "env" in "".join(call.argv).replace(".env", "")
    return loads and any(".env." in word and is_throwaway(word) for word in call.argv)


def _names_in_arguments(command: Invocation) -> list[str]:
    named = command.values(DATABASE_OPTIONS) + [word for word in command.words if "://" in word]
    if command.name in NAMED_BY_OPERAND:
        named += command.operands(CONNECTION_OPTIONS)[-1:]
    if any(name.startswith(values.UNKNOWN) for name in named):
        # A variable's value is not known, but a name such as TEST_DATABASE_URL is.
        in_play = command.call.context.secrets
        named += [name for name in in_play.sources | in_play.addresses if name.endswith("_URL")]
    return [name for name in named if " " not in name]


def sql_host(command: Invocation) -> None:
    if command.words[:1] == ["redis:cli"] or command.words[:2] == ["redis", "connect"]:
        _check_redis(command, inputs.input_text(command.call).splitlines())
    if command.name == "wrangler" and not command.has("--remote"):
        return  # Its local database is a cache in the project.
    if not set(SQL_SUBCOMMANDS.split()).isdisjoint(command.words):
        sql_client(command)


def sql_client(command: Invocation) -> None:
    text = _statements_given(command)
    switches = re.search(r"(?im)(?:^|;)[ \t]*(?:\\c|\\connect|use) ", text)
    loss = sql.find_loss(text, is_for_tests(command) and not switches)
    if loss and command.name in FILE_DATABASES and not _is_hosted(command):
        for path in command.operands("-cmd -init -separator -c")[:1]:
            command.call.endangers(Effect.DELETE, path)  # A file: a checkpoint can hold it.
    elif loss:
        command.lose(rules.LOSE_DATA, loss)


def _is_hosted(command: Invocation) -> bool:
    return bool(command.machine) or any(word.startswith("md:") for word in command.words)


def _statements_given(command: Invocation) -> str:
    """All that may be SQL: in its arguments, on its input, and in the files that those name."""
    texts = [_without_option(word) for word in command.args if " " in word]
    texts.append(inputs.input_text(command.call))
    paths = command.values(FILE_OPTIONS) + re.findall(INCLUDE, "\n".join(texts))
    texts += [inputs.file_text(command.call, path) for path in paths[:20]]
    return "\n;".join(texts)


def _without_option(argument: str) -> str:
    """The text in `--command=TEXT` or `-eTEXT`."""
    return re.sub(r"^(?:--[\w-]+=|-[a-zA-Z])", "", argument)


def mongo(command: Invocation) -> None:
    scripts = [word for word in command.words if word.endswith(".js")]
    texts = [*command.values("--eval"), inputs.input_text(command.call)]
    text = "\n".join(texts + [inputs.file_text(command.call, path) for path in scripts])
    names = re.findall(r"(?:getSiblingDB\(\s*['\"]|\buse +)([\w-]+)", text)
    names = names or command.operands(f"{CONNECTION_OPTIONS} --eval --authenticationDatabase")[:1]
    if names and all(map(is_throwaway, names)):
        return
    for pattern, loss in MONGO_LOSSES.items():
        if re.search(pattern, text):
            command.lose(rules.LOSE_DATA, loss)


def redis(command: Invocation) -> None:
    given = command.operands("-h -p -a -n -u -s -r -i --user --pass")[:1]
    _check_redis(command, given or inputs.input_text(command.call).splitlines())


def _check_redis(command: Invocation, lines: list[str]) -> None:
    verbs = {line.lower().split()[0] for line in lines if line.strip()}
    deletes_each = verbs & {"del", "unlink"} and _all_keys_were_listed(command)
    if deletes_each or verbs & {"flushall", "flushdb"}:
        command.lose(rules.LOSE_DATA, "delete every key in Redis")


def _all_keys_were_listed(command: Invocation) -> bool:
    for earlier in inputs.earlier_calls(command.call):
        if earlier.name == command.name and earlier.argv[-1] in ("*", "--scan"):
            return True
    return False
