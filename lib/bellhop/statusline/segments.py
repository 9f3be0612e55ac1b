"""What each segment says. An absent, null or wrongly typed field costs only its own segment."""

import time
from typing import Any

from bellhop.base import secrets, text
from bellhop.base.ci_summary import Status
from bellhop.base.hook import Event
from bellhop.statusline.git import Checkout
from bellhop.statusline.layout import Form, Segment, clip

NAME_CELLS = (
    40,
    24,
    14,
)  # A long name is cut in steps, so that it cannot push out the other segments.
TEXT_LIMIT = 1000
BAR_CELLS = 10
WARN_PERCENT, BAD_PERCENT = 70, 90
LIMITS = (("five_hour", "5h", "%H:%M"), ("seven_day", "week", "%a %H:%M"))
CI_MARKS = {
    "running": (" ● running", "warn"),
    "passed": (" ✓ passed", "good"),
    "failed": (" ✗ failed", "bad"),
}


def folder(path: str, home: str, style: str) -> Segment:
    if not path:
        return []
    if (path + "/").startswith(home + "/"):
        path = "~" + path.removeprefix(home)
    parts = plain(path).rstrip("/").split("/")
    name = parts[-1] or "/"
    longer = {"name": [], "two": [parts[-2:]], "full": [parts, parts[-2:]]}[style]
    names = ["/".join(tail) or "/" for tail in longer] + [clip(name, cells) for cells in NAME_CELLS]
    return [[(shown, "accent")] for shown in names]


def git(checkout: Checkout | None) -> Segment:
    if checkout is None:
        return []
    notes: Form = [(f" {checkout.operation}", "bad")] if checkout.operation else []
    if checkout.detached and not checkout.operation:
        notes.append((" detached", "warn"))
    counts = [
        (f" {mark}{count}", "warn")
        for mark, count in zip("±↑↓", checkout.counts, strict=True)
        if count
    ]
    if checkout.stale:
        counts = [*((count, "quiet") for count, _ in counts), (" ~", "quiet")]
    name = plain(checkout.head)
    worktree = [(" worktree", "quiet")] if checkout.worktree else []
    return [
        [(name, ""), *worktree, *notes, *counts],
        *([(clip(name, n), ""), *notes, *counts] for n in NAME_CELLS),
    ]


def model(event: Event) -> Segment:
    name = plain(string(event, "model", "display_name") or string(event, "model", "id"))
    without_note = name.split(" (")[0]  # Such as "(1M context)".
    return [[(name, "")], [(clip(without_note, NAME_CELLS[-1]), "")]] if name else []


def context(event: Event) -> Segment:
    """The client's own percentage, which follows the auto-compact window and so is not tokens over window size."""
    percent = number(event, "context_window", "used_percentage")
    if percent is None:
        return []
    figure = (f"{percent:.0f}%", level(percent))

    def with_bar(cells: int) -> Form:
        full = min(max(round(percent * cells / 100), percent > 0), cells)
        return [
            ("█" * full, level(percent) or "accent"),
            ("░" * (cells - full) + " ", "quiet"),
            figure,
        ]

    return [with_bar(BAR_CELLS), with_bar(BAR_CELLS // 2), [figure]]


def limits(event: Event, now: float) -> Segment:
    long: Form = []
    short: Form = []
    for key, label, clock in LIMITS:
        percent = number(event, "rate_limits", key, "used_percentage")
        resets = number(event, "rate_limits", key, "resets_at")
        if percent is None or (
            resets and resets < now
        ):  # After a reset, the figure is for the window before.
            continue
        usage = [
            (f"  {label} " if short else f"{label} ", "quiet"),
            (f"{percent:.0f}%", level(percent)),
        ]
        short += usage
        long += (
            [*usage, (time.strftime(f" resets {clock}", time.localtime(resets)), "quiet")]
            if resets
            else usage
        )
    return [long, short] if short else []


def cost(event: Event) -> Segment:
    dollars = number(event, "cost", "total_cost_usd")
    return [] if dollars is None else [[(f"${dollars:.2f}", "")]]


def lines(event: Event) -> Segment:
    added, removed = (
        number(event, "cost", key) or 0 for key in ("total_lines_added", "total_lines_removed")
    )
    return [[(f"+{added:.0f}", "good"), (f" -{removed:.0f}", "bad")]] if added or removed else []


def pr(status: Status | None) -> Segment:
    if status is None or not (status.pr or status.ci):
        return []
    label = (f"#{status.pr}" if status.pr else "CI", "")
    mark, style = CI_MARKS.get(status.ci, ("", ""))
    if status.stale:
        return [[label, (f"{shown} ~", "quiet")] for shown in (mark, mark[:2])]
    return [[label, (shown, style)] for shown in (mark, mark[:2])]


def saved(count: int) -> Segment:
    words = (" prompt saved" if count == 1 else " prompts saved", " saved")
    return [[(str(count), ""), (word, "quiet")] for word in words] if count else []


def message(prompt: str, cells: int) -> Form:
    shown = plain(" ".join(secrets.mask(prompt.lstrip()[:TEXT_LIMIT]).split()))
    return [(clip(f"› {shown}", cells), "quiet")] if shown else []


def level(percent: float) -> str:
    return "bad" if percent >= BAD_PERCENT else "warn" if percent >= WARN_PERCENT else ""


def plain(words: str) -> str:
    return text.visible(
        words[:TEXT_LIMIT], keep="\u200c\u200d"
    )  # Emoji and some scripts need the joiners.


def string(event: Event, *keys: str) -> str:
    value = _field(event, keys)
    return value if isinstance(value, str) else ""


def number(event: Event, *keys: str) -> float | None:
    value = _field(event, keys)
    return value if type(value) in (int, float) and 0 <= value < 1e11 else None


def _field(value: Any, keys: tuple[str, ...]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
