"""`bellhop try dialog`."""

import json
from enum import StrEnum
from typing import Annotated, Any

import typer

from bellhop.base.errors import BellhopError

try_app = typer.Typer()


class Kind(StrEnum):
    PERMISSION = "permission"
    EDIT = "edit"
    QUESTION = "question"
    PLAN = "plan"
    REPLY = "reply"


RULE = {"toolName": "Bash", "ruleContent": "git push *"}
DATABASES = [{"label": "Postgres", "description": "Runs as a server"}, {"label": "SQLite", "description": "One file"}]
CHECKS = [{"label": "Lint", "description": "Style checks"}, {"label": "Tests, slow", "description": "The whole suite"}]
SAMPLES: dict[Kind, dict[str, Any]] = {
    Kind.PERMISSION: {
        "tool_name": "Bash",
        "tool_input": {"command": "git push origin main"},
        "permission_suggestions": [
            {"type": "addRules", "behavior": "allow", "destination": "localSettings", "rules": [RULE]}
        ],
    },
    Kind.EDIT: {
        "tool_name": "Edit",
        "tool_input": {"file_path": "greet.py", "old_string": 'print("hello")', "new_string": 'print("goodbye")'},
    },
    Kind.QUESTION: {
        "tool_name": "AskUserQuestion",
        "tool_input": {
            "questions": [
                {"question": "Which database should we use?", "options": DATABASES},
                {"question": "Which checks should run?", "options": CHECKS, "multiSelect": True},
            ]
        },
    },
    Kind.PLAN: {"tool_name": "ExitPlanMode", "tool_input": {"plan": "1. Edit greet.py\n2. Run the tests"}},
    Kind.REPLY: {"last_assistant_message": "The tests pass. Nothing is committed yet."},
}


@try_app.command(epilog="Examples:\n\nbellhop try dialog\n\nbellhop try dialog question")
def dialog(kind: Annotated[Kind | None, typer.Argument(help="One kind, instead of each in turn.")] = None) -> None:
    """Show sample dialogs, and print what Claude would be told. Nothing is run or saved."""
    from bellhop.dialog import permission, reply
    from bellhop.dialog.screen import Screen, find_back_end
    from bellhop.dialog.session import FORMS
    from bellhop.dialog.settings import DIALOG
    from bellhop.dialog.windows import Closed

    if not (back_end := find_back_end()):
        raise BellhopError("dialogs need macOS, or zenity and a display on Linux. They do not open over SSH.")
    screen = Screen(back_end, "sample", DIALOG.settings["timeout_seconds"].default)
    for each in [kind] if kind else Kind:
        sample = SAMPLES[each]
        ask = reply.ask if each is Kind.REPLY else FORMS.get(sample["tool_name"], permission.ask)
        try:
            answer = ask(screen, sample, "This is a sample. Nothing will be run or saved.")
        except Closed as closed:
            if closed.args:
                raise BellhopError(f"the dialog failed: {closed}") from None
            answer = None
        print(f"{each}: {json.dumps(answer, ensure_ascii=False) if answer else 'left to the terminal'}")
