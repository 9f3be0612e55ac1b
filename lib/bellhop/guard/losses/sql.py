"""Finds the statements in SQL that drop or empty something."""

from bellhop.base.slow import re
from bellhop.guard.losses.invocation import is_throwaway, name_parts

# Comments, strings and the bodies of functions: text that is not run now.
NOT_RUN = r"(?s)--[^\n]*|/\*.*?(?:\*/|\Z)|'(?:\\'(?=\w)|[^'])*'|\bas\s+(\$\w*\$).*?(?:\1|\Z)"
# What ends a statement, or opens a block of them.
BOUNDARY = r";|\$\w*\$|\bbegin\b|\bthen\b(?=\s+(?:drop|truncate))|\bloop\b|^go$|^\\.*$"
NAME = r"(?:if exists )?(?:only )?(?P<name>[^ (,]+(?: ?, ?[^ (,]+)*)"
DATABASE = rf"(?:drop|remove) (?:database|keyspace) {NAME}"
NOT_DATA = "constraint|index|key|foreign|primary|check|default|not null|identity|expression"
LOSSES = {
    rf"drop (?:schema|tablespace|owned by) {NAME}": "drop everything in {}",
    rf"drop (?:table|collection|measurement) {NAME}": "drop the table {}",
    rf"truncate (?:table )?{NAME}": "empty the table {}",
    rf"with .*\(delete from (?!.* where ){NAME}": "delete every row of {}",
    rf"delete (?:[^ ]+ )?from (?!.* (?:where|limit|using) ){NAME}": "delete every row of {}",
    rf"update (?!.* (?:where|limit|from) ){NAME} set ": "overwrite a column in every row of {}",
    rf"alter table {NAME} .*\bdrop (?!{NOT_DATA})": "drop a part of the table {}",
    r"match \((?P<name>\w+)\) detach delete": "delete every node",
}
ALWAYS_TRUE = r" where (?:1 ?= ?1|true|1) $"
CREATED = r"create (?:temp |temporary )?(?:table|database|schema) (?!if )([^ (]+)"
SCRATCH_WORDS = {"tmp", "temp", "scratch"}
KEYWORDS = ("drop", "remove", "truncate", "delete", "update")
MAX_STATEMENT = 2000


def find_loss(text: str, in_test_database: bool = False) -> str | None:
    """The first loss that the statements would cause."""
    created = set()
    for statement in _lasting_statements(text.lower()):
        if made := re.match(CREATED, statement):
            created.add(made[1])
        elif dropped := re.match(DATABASE, statement):
            if dropped["name"] not in created and not is_throwaway(dropped["name"]):
                return f"drop the database {dropped['name']}"
        elif not in_test_database and (loss := _loss_in(statement, created)):
            return loss
    return None


def _lasting_statements(text: str) -> list[str]:
    """The statements, unless none could lose anything, or all are rolled back."""
    if not any(keyword in text for keyword in KEYWORDS):
        return []
    statements = _statements(text)
    is_trial = re.match(r"[\s;]*begin\b", text) and statements[-1:] == ["rollback "]
    return [] if is_trial and "commit " not in statements else statements


def _statements(text: str) -> list[str]:
    """Each with single spaces between its words, and one at its end."""
    code = re.sub(NOT_RUN, " ", text).replace('"', "").replace("`", "")
    lines = "\n".join(filter(None, map(str.strip, code.splitlines())))
    parts = re.split(BOUNDARY, lines, flags=re.MULTILINE)
    return [" ".join(part.split()) + " " for part in parts if part.strip()]


def _loss_in(statement: str, created: set[str]) -> str | None:
    statement = re.sub(ALWAYS_TRUE, " ", statement.replace(" where(", " where ("))
    if len(statement) > MAX_STATEMENT:
        statement = statement[:MAX_STATEMENT] + (" where " if " where " in statement else " ")
    for pattern, loss in LOSSES.items():
        if match := re.match(pattern, statement):
            names = match["name"].replace(" ", "").split(",")
            if kept := [name for name in names if name not in created and not _is_scratch(name)]:
                return loss.format(", ".join(kept))
    return None


def _is_scratch(table: str) -> bool:
    """A table named `test_results` may well be real, so only `tmp` and its kin count."""
    return not SCRATCH_WORDS.isdisjoint(name_parts(table))
