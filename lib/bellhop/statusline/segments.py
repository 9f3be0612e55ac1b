"""What each segment says.

To add one, write a function here and name it in SEGMENTS, at the end. It returns the ways to draw
it, longest first, each as pieces of text with their style: `[[("3 tasks", "good")], [("3", "")]]`.
With nothing to show, it returns `[]`. If it needs another field of the client's, add that to
`client/status.py`.
"""

import time

from bellhop.base import durations, paths, text
from bellhop.base.hints import Callable
from bellhop.client.status import UsageLimit
from bellhop.statusline.facts import LineFacts
from bellhop.statusline.git_state import GitState
from bellhop.statusline.layout import Form, Segment

NAME_CELLS = (40, 24, 14)  # A long name is cut in steps, so that it cannot push out other segments.
TEXT_LIMIT = 1000
BAR_CELLS = 10
WARN_PERCENT = 70
BAD_PERCENT = 90
CI_MARKS = {
    "running": ("●", "warn"),
    "passed": ("✓", "good"),
    "failed": ("✗", "bad"),
    "cancelled": ("⊘", "warn"),
}


def folder(facts: LineFacts) -> Segment:
    path, home = facts.status.folder, paths.home()
    if not path:
        return []
    if (path + "/").startswith(home + "/"):
        path = "~" + path.removeprefix(home)
    parts = _visible(path).rstrip("/").split("/")
    names = []
    if facts.folder_style == "full":
        names.append("/".join(parts))
    if facts.folder_style in ("full", "two"):
        names.append("/".join(parts[-2:]))
    names += [text.clip(parts[-1], cells) for cells in NAME_CELLS]
    return [[(name or "/", "accent")] for name in names]


def git(facts: LineFacts) -> Segment:
    checkout = facts.checkout()
    if checkout is None:
        return []
    name = _visible(checkout.head)
    marks = [*_git_warning(checkout), *_git_counts(checkout)]
    longest = [(name, "")]
    if checkout.worktree:
        longest.append((" worktree", "quiet"))
    return [longest + marks, *([(text.clip(name, cells), ""), *marks] for cells in NAME_CELLS)]


def _git_warning(checkout: GitState) -> Form:
    if checkout.operation:
        return [(f" {checkout.operation}", "bad")]
    if checkout.detached:
        return [(" detached", "warn")]
    return []


def _git_counts(checkout: GitState) -> Form:
    counts = {"±": checkout.changed, "↑": checkout.ahead, "↓": checkout.behind}
    shown = "".join(f" {mark}{count}" for mark, count in counts.items() if count)
    if checkout.stale:
        return [(f"{shown} ~", "quiet")]
    return [(shown, "warn")] if shown else []


def model(facts: LineFacts) -> Segment:
    name = _visible(facts.status.model)
    if not name:
        return []
    without_note = name.split(" (")[0]  # Such as "(1M context)".
    return [[(name, "")], [(text.clip(without_note, NAME_CELLS[-1]), "")]]


def context(facts: LineFacts) -> Segment:
    percent = facts.status.context_percent
    if percent is None:
        return []
    figure = (f"{percent:.0f}%", _level(percent))
    return [[*_bar(percent, BAR_CELLS), figure], [*_bar(percent, BAR_CELLS // 2), figure], [figure]]


def _bar(percent: float, cells: int) -> Form:
    full = min(round(percent * cells / 100), cells)
    if percent > 0:
        full = max(full, 1)
    return [("█" * full, _level(percent) or "accent"), ("░" * (cells - full) + " ", "quiet")]


def limits(facts: LineFacts) -> Segment:
    five_hours = _limit(facts.status.five_hour_limit, "5h", "%H:%M")
    week = _limit(facts.status.weekly_limit, "week", "%a %H:%M")
    if not (five_hours and week):
        return five_hours or week
    return [[*first, ("  ", ""), *second] for first, second in zip(five_hours, week, strict=True)]


def _limit(limit: UsageLimit, label: str, clock: str) -> Segment:
    # After a reset, the figure is for the window before.
    if limit.percent is None or (limit.resets_at and limit.resets_at < time.time()):
        return []
    usage = [(f"{label} ", "quiet"), (f"{limit.percent:.0f}%", _level(limit.percent))]
    if not limit.resets_at:
        return [usage, usage]
    resets = time.strftime(f" resets {clock}", time.localtime(limit.resets_at))
    return [[*usage, (resets, "quiet")], usage]


def cost(facts: LineFacts) -> Segment:
    if facts.status.dollars is None:
        return []
    return [[(f"${facts.status.dollars:.2f}", "")]]


def lines(facts: LineFacts) -> Segment:
    added, removed = facts.status.lines_added, facts.status.lines_removed
    if not (added or removed):
        return []
    return [[(f"+{added:.0f}", "good"), (f" -{removed:.0f}", "bad")]]


def pr(facts: LineFacts) -> Segment:
    ci = facts.ci()
    if ci is None or not (ci.pr or ci.result):
        return []
    label = (f"#{ci.pr}" if ci.pr else "CI", "")
    endings, style = [""], ""
    if ci.result:
        mark, style = CI_MARKS[ci.result]
        endings = [f" {mark} {ci.result}", f" {mark}"]
    if ci.stale:
        return [[label, (f"{ending} ~", "quiet")] for ending in endings]
    return [[label, (ending, style)] for ending in endings]


def saved(facts: LineFacts) -> Segment:
    count = facts.saved_prompts()
    if not count:
        return []
    noun = "prompt" if count == 1 else "prompts"
    return [[(str(count), ""), (words, "quiet")] for words in (f" {noun} saved", " saved")]


def message(facts: LineFacts) -> Segment:
    typed = text.one_line(facts.last_message(), TEXT_LIMIT)
    if not typed:
        return []
    return [[(f"› {typed}", "quiet")]]


def away(facts: LineFacts) -> Segment:
    return _reminder("away", facts.away_until())


def muted(facts: LineFacts) -> Segment:
    return _reminder("muted", facts.muted_until())


def _reminder(word: str, until: float | None) -> Segment:
    if until is None:
        return []
    if until == float("inf"):
        return [[(word, "warn")]]
    clock = "%H:%M" if until - time.time() < durations.DAY else "%a %H:%M"
    end = time.strftime(clock, time.localtime(until))
    return [[(f"{word} until {end}", "warn")], [(word, "warn")]]


def _level(percent: float) -> str:
    """The style of a percentage."""
    if percent >= BAD_PERCENT:
        return "bad"
    if percent >= WARN_PERCENT:
        return "warn"
    return ""


def _visible(words: str) -> str:
    return text.visible(words[:TEXT_LIMIT], keep=text.JOINERS)


Draw = Callable[[LineFacts], Segment]

# Most important first. A narrow terminal drops them from the end.
SEGMENTS: dict[str, Draw] = {
    "context": context,
    "git": git,
    "folder": folder,
    "model": model,
    "limits": limits,
    "pr": pr,
    "cost": cost,
    "lines": lines,
    "saved": saved,
    "message": message,
}
# These end every line, whatever was chosen, and are dropped last: forgetting them has a price.
REMINDERS: dict[str, Draw] = {"away": away, "muted": muted}
