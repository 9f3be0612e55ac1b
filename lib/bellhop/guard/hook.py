"""The guard's hook, which runs before a tool call and again after one that has a checkpoint."""

from bellhop.client import results
from bellhop.client.event import Event
from bellhop.client.replies import Reply


def handle(event: Event) -> Reply:
    """Each half is loaded only for its own event, since loading is most of what it costs."""
    if results.is_after_call(event):
        from bellhop.checkpoints import after_call

        return after_call.handle(event)
    from bellhop.guard import before_call

    return before_call.handle(event)
