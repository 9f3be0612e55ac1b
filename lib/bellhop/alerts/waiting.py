"""Runs in the background: waits until an alert is due or no longer needed, and then sends it."""

import os
import time

from bellhop.alerts import memory, policy
from bellhop.base import processes
from bellhop.base.hook import Event
from bellhop.judge import outcome
from bellhop.notify import background
from bellhop.notify.alert import PROMPTS, Alert
from bellhop.notify.delivery import Delivery
from bellhop.presence.prompt import Prompt

SETTLE_SECONDS = (
    0.5  # Time for another hook's quick answer, or for a queued message to start the next turn.
)
LOOK_SECONDS = 1


class PendingAlert:
    def __init__(self, alert: Alert, event: Event, by_terminal: bool) -> None:
        self.alert, self.event, self.by_terminal = alert, event, by_terminal
        self.prompt = Prompt(event) if alert.kind in PROMPTS else None
        if self.prompt:
            self.prompt.started = alert.at  # It may have been answered while this process started.
        self.delivery = Delivery(alert, self.has_passed, memory.last_typed)

    def run(self) -> None:
        if reason := self.reason_for_silence():
            self.delivery.drop(reason)
        else:
            self.delivery.send(background.reply if self.by_terminal else None)

    def reason_for_silence(self) -> str | None:
        """Waits for as long as the alert may yet become due."""
        alert = self.alert
        is_request = self.event.get("hook_event_name") == "PermissionRequest"
        if is_request and outcome.wait(self.event).settled:
            return "the judge answered"
        if not (self.by_terminal and policy.holds_up_claude(self.event)):
            self.delivery.pause(SETTLE_SECONDS)
        patience = policy.patience(alert, self.event, self.delivery.settings)
        while not self.delivery.is_due():
            if patience is None:
                if is_request:
                    memory.leave_to_notification(alert)
                return "you seem to be at the terminal"
            if time.time() - self.alert.at >= patience or not self.delivery.pause(LOOK_SECONDS):
                break
        return None

    def has_passed(self) -> bool:
        if self.prompt:
            return not self.prompt.is_open()
        return client_has_ended() or memory.turn(self.alert.session).started > self.alert.at


def client_has_ended() -> bool:
    client = os.environ.get("CLAUDE_PID")
    return bool(client and not processes.is_running(client))


def deliver(job: background.Job) -> None:
    PendingAlert(Alert(*job["alert"]), job["event"], job["by_terminal"]).run()


if __name__ == "__main__":
    background.serve(deliver)
