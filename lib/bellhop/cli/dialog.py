"""`bellhop try dialog`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from bellhop.base.errors import BellhopError
from bellhop.client.event import Event
from bellhop.client.sample_prompts import SAMPLE_PROMPTS
from bellhop.dialog import asking
from bellhop.dialog.screen import Screen, find_back_end
from bellhop.dialog.windows import Closed
from bellhop.prompts import forms

try_app = typer.Typer()

SECONDS = 300
HEADING = "This is a sample. Nothing will be run or saved."


class DialogKind(StrEnum):
    PERMISSION = "permission"
    EDIT = "edit"
    QUESTION = "question"
    PLAN = "plan"
    REPLY = "reply"


KindArgument = Annotated[
    DialogKind | None, typer.Argument(help="One kind, instead of each in turn.")
]


@try_app.command(epilog="Examples:\n\nbellhop try dialog\n\nbellhop try dialog question")
def dialog(kind: KindArgument = None) -> None:
    """Show sample dialogs, and print what Claude would be told. Nothing is run or saved."""
    if not (back_end := find_back_end()):
        raise BellhopError(
            "dialogs need macOS, or zenity and a display on Linux. They do not open over SSH."
        )
    screen = Screen(back_end, "sample", SECONDS)
    for each in [kind] if kind else DialogKind:
        print(f"{each}: {_try(screen, SAMPLE_PROMPTS[each]) or 'left to the terminal'}")


def _try(screen: Screen, sample: Event) -> str | None:
    form = forms.for_event(sample)
    assert form
    try:
        answer = asking.ask(screen, form, HEADING)
    except Closed as closed:
        if closed.args:
            raise BellhopError(f"the dialog failed: {closed}") from None
        return None
    return json.dumps(answer.reply, ensure_ascii=False) if answer else None
