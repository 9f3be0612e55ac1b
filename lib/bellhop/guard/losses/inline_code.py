"""Code given in the call, whose plain text deletes a folder or empties a database."""

import os

from bellhop.base.slow import re
from bellhop.guard import rules
from bellhop.guard.losses import databases, files, inputs, sql
from bellhop.guard.losses.invocation import Invocation, is_throwaway
from bellhop.guard.verdict import Verdict

CODE_OPTIONS = "-c -e -E -r -p --eval --execute --command"
STRING = r"""'''.*?'''|\"\"\".*?\"\"\"|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`"""
DELETES = (
    r"rmtree|remove_tree|rm_rf|rm_r|remove_dir|remove_entry|rmSync|rmdirSync|removeSync|rm|rimraf"
)
RUNS = r"system|execSync|run|call|check_call"
# Strings and comments are matched too, so that a call which is only quoted is passed over.
CALL = rf"(?s){STRING}|#[^\n]*|\b(?:(?P<deletes>{DELETES})|(?P<runs>{RUNS}))[( ]"
CALL += r"(?=(?P<rest>[^;\n]{0,300}))"
HOME = r"""home\(\)|homedir\(\)|Dir\.home|\bHOME\b"""
EMPTIES = r"\.objects\.all\(\)\.delete\(\)|\b[A-Z]\w+\.(?:delete_all|destroy_all)\b|::truncate\(\)"
EMPTIES += r"|\.drop_all\(|\.dropDatabase\(|\.drop_database\(|\.flushall\("
# With one of these, SQL goes to a server, and not to a file that a checkpoint can hold.
DRIVERS = r"""psycopg|asyncpg|mysql|django\.db|['"]pg['"]|postgres(?:ql)?://"""
QUERY = rf"(?s)\.(?:execute|query|exec)\(\s*(?:text\()?({STRING})"
HINTS = ("rm", "remove", "rimraf", "delete", "destroy", "truncate", "drop", "flush")


def examine(command: Invocation) -> None:
    code = _code_given(command)
    if not any(hint in code.lower() for hint in HINTS):
        return
    for match in re.finditer(CALL, code):
        command.call.context.budget.check()
        if match["deletes"] and (path := _path_in(command, match["rest"], code)):
            files.check_deletion(command, path, is_recursive=True)
        elif match["runs"]:
            _check_shell_text(command, match["rest"])
    if (loss := _lost_data(code)) and not databases.is_for_tests(command):
        command.lose(rules.LOSE_DATA, loss)


def _code_given(command: Invocation) -> str:
    texts = [*command.values(CODE_OPTIONS), inputs.input_text(command.call)]
    if command.words[:1] in (["eval"], ["runner"], ["r"]):
        texts += command.words[1:]
    return "\n".join(texts)


def _lost_data(code: str) -> str | None:
    if ":memory:" in code or "sqlite" in code:
        return None
    bare = re.sub(f"(?s){STRING}", "''", code)
    if re.search(EMPTIES, bare):
        return "delete every row of a table"
    if not re.search(DRIVERS, code) or not re.search(QUERY, bare):
        return None
    statements = [text.strip(text[0]) for text in re.findall(QUERY, code)]
    names = re.findall(r"(?:dbname|database)\W{1,4}(\w+)|://[^/\s]*/(\w+)", code)
    return sql.find_loss(";".join(statements), any(is_throwaway("".join(name)) for name in names))


def _path_in(command: Invocation, arguments: str, code: str) -> str | None:
    """The path that a call's first argument spells out, by itself or through one variable."""
    variable = re.match(r"\s*(?:str\()?([A-Za-z_]\w*)\s*[,)]", arguments)
    if variable and (assigned := re.search(rf"\b{variable[1]}\s*=([^;\n]*)", code)):
        arguments = assigned[1]
    first = re.split(r",\s*(?:\{|\w+\s*[=:])", arguments)[0]
    parts = [text[1:-1] for text in re.findall(STRING, first) if text[1:-1] != "HOME"]
    home = command.call.context.places.home
    if re.search(HOME, first):
        return os.path.join(home, *(part.rpartition("}")[2].lstrip("/") for part in parts))
    if not parts or not re.match(r"""\s*(?:[\w.]+\(\s*)*r?['"`]""", first):
        return None
    path: str = os.path.join(*parts)
    return home + path[1:] if path.startswith("~") else path


def _check_shell_text(command: Invocation, arguments: str) -> None:
    words = [text[1:-1] for text in re.findall(STRING, arguments)]
    if not words or not re.match(r"""\s*\[?['"`]""", arguments):
        return
    inner = command.call.context.apart()
    if arguments.lstrip().startswith("["):
        inner.examine(words, command.call.cwd)
    else:
        inner.follow(words[0], command.call.cwd)
    command.call.findings += [
        found for found in inner.findings() if found.verdict == Verdict.DESTRUCTIVE
    ]
