"""Asks in Slack, when Claude needs an answer and the user has been away for a while."""

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.client import process
from bellhop.client.event import Event
from bellhop.client.replies import Reply
from bellhop.prompts import forms
from bellhop.prompts.request import Request
from bellhop.prompts.settings import DialogSettings
from bellhop.slack import answering
from bellhop.slack.credential import Login
from bellhop.slack_answers.absence import Absence


def handle(event: Event) -> Reply | None:
    if process.is_headless() or not (login := answering.login()):
        return None
    if event.name in ("SessionStart", "UserPromptSubmit"):
        _end_left_over_messages(login)
        return None
    if not forms.is_asked_elsewhere(event, DialogSettings.load(), "slack"):
        return None
    with Request(event, "slack") as request:
        opinion = request.wait_for_judge()
        absence = Absence(request)
        if not absence.wait_until_long():
            return None
        try:
            return _ask(login, request, absence, opinion)
        except BellhopError as error:
            log.debug("slack", f"{event.project_name}: left to the terminal. {error}")
            return None


def _end_left_over_messages(login: Login) -> None:
    from bellhop.slack_answers import closing  # slack-sdk is slow to import.

    closing.show_left_over(login)


def _ask(login: Login, request: Request, absence: Absence, opinion: str) -> Reply | None:
    # Most prompts are answered before this point, and slack-sdk and the guard are slow to import.
    from bellhop.slack_answers import asking

    return asking.ask(login, request, absence.pause, opinion)
