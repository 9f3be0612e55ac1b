"""What an alert is, and what it says."""

from typing import NamedTuple

from bellhop.base import hook, secrets, text
from bellhop.base.hook import Event

HEADLINES = {
    "permission": "{project} needs permission",
    "question": "{project} has a question",
    "plan": "{project} has a plan to review",
    "finished": "{project} has finished",
    "failed": "{project} stopped on an error",
    "idle": "{project} is waiting for you",
    "denied": "Auto mode refused a call in {project}",
    "ci_passed": "CI passed for {project}",
    "ci_failed": "CI failed for {project}",
}
PROMPTS = ("permission", "question", "plan")  # Claude stands still until these are answered.
PROJECT_LIMIT = 60
DETAIL_LIMIT = 200
JOINERS = "\u200c\u200d"  # Hidden characters that emoji and some scripts need.


class Alert(NamedTuple):
    kind: str  # A key of HEADLINES.
    project: str
    detail: str = (
        ""  # Drawn from commands or the conversation, so it stays on this machine by default.
    )
    session: str = ""
    cause: str = ""  # Alerts that share a cause are raised once.
    at: float = 0.0  # When it happened.
    after_short_turn: bool = False

    @property
    def headline(self) -> str:
        return HEADLINES[self.kind].format(project=self.project)


SAMPLE = Alert("finished", "A sample project", "This is a sample alert from Bellhop.")


def one_line(words: str, limit: int = DETAIL_LIMIT) -> str:
    """Short, masked and free of control characters."""
    masked = secrets.mask(words.lstrip()[: 10 * limit])
    return text.shorten(text.visible(" ".join(masked.split()), keep=JOINERS), limit)


def describe_request(event: Event) -> tuple[str, str]:
    """The kind and the detail of a PermissionRequest."""
    match event.get("tool_name"), event.get("tool_input"):
        case "AskUserQuestion", {"questions": [{"question": str(question)}, *_]}:
            return "question", question
        case "AskUserQuestion", _:
            return "question", ""
        case "ExitPlanMode", {"plan": str(plan)}:
            return "plan", plan.lstrip("# \n").partition("\n")[0]
        case "ExitPlanMode", _:
            return "plan", ""
    return "permission", describe_call(event)


def describe_call(event: Event) -> str:
    tool = event.get("tool_name")
    return f"{tool}: {hook.describe_call(event)}" if isinstance(tool, str) else ""
