"""The hook after a command: it finishes the checkpoint, and tells the user if work was lost."""

from bellhop.base import text
from bellhop.checkpoints import finish, pending, record
from bellhop.client import replies, results
from bellhop.client.event import Event
from bellhop.client.replies import Reply


def handle(event: Event) -> Reply:
    checkpoint = record.load(pending.end(event))
    if not checkpoint or checkpoint.is_finished:
        return {}
    if results.went_to_background(event):
        checkpoint.is_background = True
        checkpoint.save()
        return {}
    if line := finish.finish(checkpoint, event.duration):
        return replies.tell_user(f"Bellhop: {text.one_line(line)}")
    return {}
