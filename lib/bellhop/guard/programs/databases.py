"""Database clients. Only a query of an SQLite file that provably just reads is safe."""

import os
import re

from bellhop.guard import rules
from bellhop.guard.rulekit.access import read
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.tables import always
from bellhop.guard.rulekit.writes import create, may_change
from bellhop.shell import values

LAYOUTS = """
    readonly header noheader column json csv line list box table markdown tabs quote batch bail
""".split()
DOT_COMMANDS = "tables|schema|fullschema|indexes|indices|databases|dbinfo|headers?|mode|width|timer"
DOT_COMMAND = rf"(?m)^\.(?:{DOT_COMMANDS})(?: [\w %.-]*)?;?$"
QUOTED = r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]"""
PRAGMA = r"pragma (?:(?:table_x?info|index_list|index_x?info|foreign_key_list) ?\([\w ]*\)|{})"
PRAGMAS = """
    table_list database_list integrity_check quick_check foreign_key_check foreign_keys
    user_version schema_version journal_mode page_count page_size
"""
WRITING_WORDS = set(
    "insert update delete into drop create alter attach vacuum pragma analyze reindex".split()
)
# The shell's own tables, which read other files. They need no brackets, and may be quoted.
FILE_TABLES = ("fsdir", "zipfile", "sqlite_dbpage", "sqlite_dbdata")
SECRET_WORDS = tuple("password passwd secret token credential api_key apikey cookie".split())
# All that may stand before a bracket: SQLite's plain functions, and keywords.
BEFORE_BRACKET = set(
    """
    select from where and or not in on as by join using exists over filter values when then else
    case having union all distinct between like is cast limit
    count sum total avg min max abs round length lower upper trim ltrim rtrim substr substring instr
    replace coalesce ifnull nullif iif typeof hex quote printf format group_concat string_agg concat
    date time datetime julianday strftime unixepoch random row_number rank dense_rank lag lead
    json json_extract json_array_length json_type json_valid json_each json_tree json_object
    json_array json_group_array json_group_object pragma_table_info pragma_index_list
""".split()
)


def client(call: Call) -> None:
    """It logs in with a password or a URL, and shows neither."""
    always(rules.REMOTE)(call)
    call.only_uses_secrets = True


def sqlite(call: Call) -> None:
    database, *queries = [word for word in call.args if not _is_layout(word)] or [""]
    texts = [*queries, call.stdin]
    is_plain_file = database and not database.startswith(("-", "file:"))
    if call.name != "sqlite3" or not is_plain_file or not all(map(only_reads, texts)):
        always(rules.INLINE_CODE)(call)
        _may_change_database(call)
        return
    call.flag(rules.READ)
    if database != ":memory:":
        read(call, database)
        if not os.path.exists(os.path.join(call.cwd, database)):
            create(call, database)  # It leaves an empty file.


def _is_layout(word: str) -> bool:
    return word.startswith("-") and word[1:].removeprefix("-") in LAYOUTS


def _may_change_database(call: Call) -> None:
    for word in call.args:
        if " " not in word and os.path.isfile(os.path.join(call.cwd, word)):
            for ending in ("", "-wal", "-shm", "-journal"):
                may_change(call, word + ending)


def only_reads(sql: str) -> bool:
    """Whether the text holds nothing but queries, and the shell's commands that show a schema."""
    if not values.is_known(sql) or not sql.isascii():
        return False
    sql = re.sub(DOT_COMMAND, "", sql).lower()
    if any(word in sql for word in FILE_TABLES + SECRET_WORDS) or re.search(
        r"(?m)^[^\S\n]*\.", sql
    ):
        return False
    code = re.sub(QUOTED, " quoted ", sql)
    if re.search(r"--|/\*|[#'\"`\[$@:]", code):  # Comments and parameters can hide a quote.
        return False
    return all(_is_query(" ".join(statement.split())) for statement in code.split(";"))


def _is_query(statement: str) -> bool:
    if not statement or re.fullmatch(PRAGMA.format("|".join(PRAGMAS.split())), statement):
        return True
    if not re.match(r"(?:explain (?:query plan )?)?(?:select|with|values)\b", statement):
        return False
    called = set(re.findall(r"\b(\w+) ?\(", statement))
    return called <= BEFORE_BRACKET and WRITING_WORDS.isdisjoint(re.findall(r"\w+", statement))


PROGRAMS = {
    "psql mysql mariadb mongosh mongo redis-cli clickhouse pgcli mycli usql cqlsh": client,
    "dropdb createdb pg_dump pg_restore mysqldump": client,
    "flyway liquibase dbmate goose sqlx diesel": client,
    "pg_ctl": always(rules.SYSTEM),
    "sqlite3 duckdb": sqlite,
}
