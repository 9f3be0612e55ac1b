"""The hook after a tool call: tells the session's band of a call that may have started a run.

The plugin's `if` filters keep the client from starting it for most calls. They match any command
with `push` or `gh ` in it, since `Bash(git push*)` would miss `git -C . push`. The client still
starts it for each loop, substitution and here-document, so those must end here, and cheaply.
"""

from bellhop.client.event import Event


def handle(event: Event) -> None:
    command = event.call.command or ""
    if event.call.is_mcp or "push" in command or "gh " in command:
        from bellhop.ci import detection  # The shell parser would triple the time of other calls.

        detection.record_triggers(event)
