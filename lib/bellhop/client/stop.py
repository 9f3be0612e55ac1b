"""What a Stop event and the transcript say about the turn that has ended."""

from bellhop.client.event import ENDED_TASKS, Event, list_field, text_field

NAME_LIMIT = 100


def running_tasks(event: Event) -> list[str]:
    """On Stop: a name for each piece of background work, which is the same in every turn."""
    return [
        (text_field(task, "id") or text_field(task, "type"))[:NAME_LIMIT]
        for task in list_field(event.raw, "background_tasks")
        if isinstance(task, dict) and task.get("status") not in ENDED_TASKS
    ]


def typed_at(event: Event) -> float:
    """When the transcript's last message was typed, or 0. `Session.prompted_at` is cheaper."""
    from bellhop.client import transcript  # Most turns never get here.

    return transcript.made_at(transcript.last_prompt(event.transcript_path))
