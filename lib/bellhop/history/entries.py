"""A logged decision, and how decisions are filtered and counted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from bellhop.base import durations, files
from bellhop.base.errors import BellhopError

VERDICTS = ("allow", "ask", "deny", "pass")
DAYS_AGO = {"today": 0, "yesterday": 1}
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
        fields = line.decode(errors="replace").removeprefix(files.BYTE_ORDER_MARK).split("\t")
        if len(fields) == len(Entry._fields) and STAMP.fullmatch(fields[0]):
            yield Entry(*fields)


class Filter:
    """Which decisions to show. `fields` gives whole values. Letter case never matters."""

    def __init__(self, since: str, containing: str, **fields: str | None) -> None:
        self.since = since
        self.containing = containing.casefold()
        self.fields = {name: value.casefold() for name, value in fields.items() if value}

    def select(self, lines: Iterable[bytes]) -> Iterator[Entry]:
        return filter(self.matches, parse(lines))

    def matches(self, entry: Entry) -> bool:
        if entry.time < self.since:
            return False
        for name, value in self.fields.items():
            if getattr(entry, name).casefold() != value:
                return False
        return not self.containing or self.containing in f"{entry.call}\t{entry.why}".casefold()


def start_of(since: str, now: datetime) -> str:
    """The moment that `--since` names, spelt as the log spells it."""
    try:
        moment = _moment(since, now)
        if moment.tzinfo:
            moment = moment.astimezone().replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise BellhopError(
            f'--since cannot be "{since}". '
            "Give today, yesterday, a span (30m, 2h, 7d, 4w) or a date (2027-01-31)."
        ) from None
    return moment.isoformat(" ", "seconds")


def _moment(since: str, now: datetime) -> datetime:
    if since in DAYS_AGO:
        return now.replace(hour=0, minute=0, second=0) - timedelta(days=DAYS_AGO[since])
    try:
        return now - timedelta(seconds=durations.parse(since))
    except BellhopError:
        return datetime.fromisoformat(since)


def sum_up(entries: Iterable[Entry]) -> dict[str, dict[str, Counts]]:
    """The count of each verdict: by day, by project and by who decided."""
    days: dict[str, Counts] = {}
    projects: dict[str, Counts] = {}
    deciders: dict[str, Counts] = {}
    seen = Counter((entry.time[:10], entry.project, entry.by, entry.verdict) for entry in entries)
    for (day, project, by, verdict), count in seen.items():
        for rows, name in ((days, day), (projects, project), (deciders, by)):
            row = rows.setdefault(name, dict.fromkeys((*VERDICTS, "total"), 0))
            row[verdict] = row.get(verdict, 0) + count
            row["total"] += count
    return {
        "day": dict(sorted(days.items())),
        "project": _busiest_first(projects),
        "by": _busiest_first(deciders),
    }


def _busiest_first(rows: dict[str, Counts]) -> dict[str, Counts]:
    names = sorted(rows, key=lambda name: (-rows[name]["total"], name))
    return {name: rows[name] for name in names}
