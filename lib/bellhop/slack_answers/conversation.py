"""Posts a prompt's messages, and polls each for the user's response, through any outage."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from bellhop.base import log
from bellhop.base.errors import BellhopError
from bellhop.slack import answering, api, budget
from bellhop.slack.credential import Login
from bellhop.slack_answers import closing, layout, responses
from bellhop.slack_answers.layout import Card
from bellhop.slack_answers.responses import UserResponse

POLL_SECONDS = 2.5
RETRY_SECONDS = 5
TIMEOUT = 5
THREAD_LIMIT = 200
NO_EXTRAS = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
ABANDONED = "Closed. This can no longer be answered here."

Result = TypeVar("Result")


class Hint(NamedTuple):
    """Tells the user, in the thread, why their response is not an answer yet."""

    text: str


class NoLongerAsked(Exception):
    """The prompt was answered elsewhere, or has gone back to the terminal."""


class Conversation:
    def __init__(self, login: Login, pause: Callable[[float], bool]) -> None:
        self.login = login
        self.pause = pause  # Sleeps, and returns whether the prompt may still be answered here.
        self.card: Card | None = None  # The message that is open, and its id.
        self.ts = ""
        self.last_failure = ""

    def ask(self, card: Card, decide: Callable[[UserResponse], Result | Hint | None]) -> Result:
        """Posts `card`, and returns the first result of `decide`. Raises NoLongerAsked."""
        self._post(card)
        hints = set()
        while True:
            response = self._poll()
            result = decide(response) if response else None
            if isinstance(result, Hint):
                if result not in hints:
                    hints.add(result)
                    self._call("chat.postMessage", thread_ts=self.ts, text=result.text)
            elif result is not None:
                return result
            self._sleep(POLL_SECONDS)

    def end(self, ending: str) -> None:
        """Makes the open message, if there is one, say how it ended."""
        if self.card:
            closing.show(self.login, self.ts, layout.message(self.card, ending))
            self.card = None

    def _post(self, card: Card) -> None:
        message = layout.message(card) | NO_EXTRAS
        while not (posted := self._call("chat.postMessage", **message)):
            pass  # A failed call has already waited.
        self.card, self.ts = card, str(posted.get("ts"))
        closing.remember(self.ts, layout.message(card, ABANDONED))
        if self.login.answers_from == posted.get("message", {}).get("user"):
            raise BellhopError("the member who answers is the app itself. Set Slack up again.")
        for name in card.reactions:
            self._call("reactions.add", timestamp=self.ts, name=name)
        closing.show_left_over(self.login)

    def _poll(self) -> UserResponse | None:
        """None unless both the reactions and the whole thread were read: either may say no."""
        # One turn serves both methods, since they are only ever called together.
        reactions = self._call("reactions.get", timestamp=self.ts, full=True)
        if not reactions:
            return None
        thread = self._try("conversations.replies", "reactions.get", ts=self.ts, limit=THREAD_LIMIT)
        if not thread or thread.get("has_more"):
            return None
        return responses.read(reactions, thread, self.login.answers_from, self.ts)

    def _call(self, method: str, **arguments: Any) -> dict[str, Any] | None:
        if not budget.wait_for_turn(method, self.pause):
            raise NoLongerAsked
        return self._try(method, method, **arguments)

    def _try(self, method: str, budgeted_as: str, **arguments: Any) -> dict[str, Any] | None:
        """None after a failure that may pass. One that will not raises."""
        if answering.login() != self.login:
            raise NoLongerAsked  # The user has turned answers off since this prompt came.
        try:
            return api.call(self.login, method, TIMEOUT, channel=self.login.answers_in, **arguments)
        except api.CallFailed as failure:
            if not closing.may_pass(failure):
                raise
            if str(failure) != self.last_failure:
                self.last_failure = str(failure)
                log.debug("slack", f"{method} will be tried again. {failure}")
            if failure.retry_after:
                budget.back_off(budgeted_as, failure.retry_after)
            else:
                self._sleep(RETRY_SECONDS)
            return None

    def _sleep(self, seconds: float) -> None:
        if not self.pause(seconds):
            raise NoLongerAsked
