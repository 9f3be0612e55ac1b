"""Runs in the background: waits until an alert is due or no longer needed, and then sends it."""

import time
from contextlib import nullcontext

from bellhop.alerts import events, handover, timing, turns
from bellhop.base import processes
from bellhop.client import notifications, process, sessions
from bellhop.client.event import Event
from bellhop.notify import background
from bellhop.notify.alert import Alert
from bellhop.notify.delivery import Delivery
from bellhop.prompts import away
from bellhop.prompts.request import START_SECONDS, Request

# Time for another hook's quick answer, or for a queued message to start the next turn.
SETTLE_SECONDS = 0.5
LOOK_SECONDS = 2


class PendingAlert:
    """With `by_hook`, the hook that started this process waits for the terminal's banner."""

    def __init__(self, alert: Alert, event: Event, by_hook: bool) -> None:
        self.alert = alert
        self.event = event
        self.request = Request(event, "alert", alert.at) if alert.is_prompt else None
        self.by_hook = by_hook
        self.delivery = Delivery(alert, self._has_passed)

    def run(self) -> None:
        with self.request or nullcontext():
            self._wait_and_send()

    def _wait_and_send(self) -> None:
        if self.request and events.is_request(self.event):
            self.request.wait_for_judge()
            self._wait_for_away_hook(self.request)
        if not (self.by_hook and timing.holds_up_claude(self.event)):
            self.delivery.pause(max(SETTLE_SECONDS, self.alert.held_until - time.time()))

        if self.delivery.is_over():
            self.delivery.drop("it was answered or muted")
        elif self._wait_until_due():
            self.delivery.send(background.reply if self.by_hook else None)
        else:
            if events.is_request(self.event):
                handover.pass_on(self.alert)
            self.delivery.drop("you seem to be at the terminal")

    def _wait_for_away_hook(self, request: Request) -> None:
        """Under `bellhop away`, only a prompt that is not declined is worth an alert."""
        while away.current() and not self.delivery.is_over():
            is_early = time.time() < self.alert.at + START_SECONDS
            may_yet_start = is_early and not request.has_joined("away")
            if not (may_yet_start or request.is_with("away")):
                return
            self.delivery.pause(LOOK_SECONDS)

    def _wait_until_due(self) -> bool:
        """A prompt is due in the end even if the user seems to look: it may be in another tab."""
        if not self.alert.is_prompt or timing.holds_up_claude(self.event):
            return self.delivery.is_due()
        deadline = self.alert.at + self.delivery.channels.alerts.unanswered_seconds
        if self.event.name == "Notification":
            deadline -= notifications.PROMPT_LAG_SECONDS
        while time.time() < deadline and not self.delivery.is_due():
            if not self.delivery.pause(LOOK_SECONDS):
                break
        return True

    def _has_passed(self) -> bool:
        if self.request:
            return not self.request.is_open()
        client = process.client_pid()
        if client and not processes.is_running(client):
            return True
        session = sessions.own()
        if self.alert.kind == "denied":  # Its turn goes on, so only a new message ends it.
            return session.prompted_at > self.alert.at
        is_at_work_again = session.is_busy and session.status_since > self.alert.at
        return is_at_work_again or turns.last(self.event).ended > self.alert.at


def deliver(alert: Alert, event: Event, by_hook: bool) -> None:
    PendingAlert(alert, event, by_hook).run()


if __name__ == "__main__":
    background.serve(deliver)
