"""A logged decision, and how decisions are filtered and counted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from bellhop.base.errors import BellhopError

VERDICTS = ("allow", "ask", "deny", "pass")
UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
STAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")

Counts = dict[str, int]


class Entry(NamedTuple):
    time: str
    project: str
    tool: str
    call: str
    verdict: str
    by: str
    why: str


def parse(lines: Iterable[bytes]) -> Iterator[Entry]:
    """Passes over lines that a full disk or an editor has damaged."""
    for line in lines:
        fields = line.decode("utf-8-sig", errors="replace").split("\t")
        if len(fields) == len(Entry._fields) and STAMP.fullmatch(fields[0]):
            yield Entry(*fields)


def select(entries: Iterable[Entry], since: str, containing: str, **wanted: str | None) -> Iterator[Entry]:
    """`wanted` gives whole values of fields. Letter case never matters."""
    values = [(field, value.casefold()) for field, value in wanted.items() if value]
    containing = containing.casefold()
    for entry in entries:
        if (
            entry.time >= since
            and all(getattr(entry, field).casefold() == value for field, value in values)
            and (not containing or containing in f"{entry.call}\t{entry.why}".casefold())
        ):
            yield entry


def start_of(since: str, now: datetime) -> str:
    """The moment that `--since` names, spelt as the log spells it."""
    try:
        if span := re.fullmatch(r"(\d+) ?([mhdw])", since):
            moment = now - timedelta(**{UNITS[span[2]]: int(span[1])})
        elif since in ("today", "yesterday"):
            moment = now.replace(hour=0, minute=0, second=0) - timedelta(days=since == "yesterday")
        else:
            moment = datetime.fromisoformat(since)
        local = moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise BellhopError(
            f'--since cannot be "{since}". Give today, yesterday, a span (30m, 2h, 7d, 4w) or a date (2027-01-31).'
        ) from None
    return local.isoformat(" ", "seconds")


def sum_up(entries: Iterable[Entry]) -> dict[str, dict[str, Counts]]:
    """The count of each verdict: by day, in order, and by project and by who decided, the busiest first."""
    seen = Counter((entry.time[:10], entry.project, entry.by, entry.verdict) for entry in entries)
    summary = {}
    for position, heading in enumerate(("day", "project", "by")):
        rows: dict[str, Counts] = {}
        for key, count in seen.items():
            row = rows.setdefault(key[position], dict.fromkeys((*VERDICTS, "total"), 0))
            row[key[-1]] = row.get(key[-1], 0) + count
            row["total"] += count
        summary[heading] = dict(sorted(rows.items(), key=lambda row: (heading != "day" and -row[1]["total"], row[0])))
    return summary
