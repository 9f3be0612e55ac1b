"""What the client tells a hook. A field that is missing, or of the wrong type, reads as empty."""

import os

from bellhop.base import fast_json
from bellhop.base.hints import Any
from bellhop.base.slow import json

# The tools whose `command` is run by a shell. Monitor can take a web socket in its place.
COMMAND_TOOLS = ("Bash", "Monitor", "PowerShell")
# The file tools, and the field of each that holds its path.
PATH_FIELDS = {
    "Read": "file_path",
    "Write": "file_path",
    "Edit": "file_path",
    "MultiEdit": "file_path",
    "NotebookEdit": "notebook_path",
    "Grep": "path",
    "Glob": "path",
}
SUBJECT_FIELDS = ("command", "file_path", "notebook_path", "url", "query", "pattern", "plan")
ENDED_TASKS = ("completed", "failed", "killed", "stopped", "cancelled")
LARGEST_NUMBER = 1e11


def field(value: object, *keys: str) -> Any:
    """The value under `keys`, each inside the one before, or None."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def text_field(value: object, *keys: str) -> str:
    found = field(value, *keys)
    return found if isinstance(found, str) else ""


def number_field(value: object, *keys: str) -> float | None:
    """A count, an amount or a time. None unless it is a plausible one."""
    found = field(value, *keys)
    if type(found) in (int, float) and 0 <= found < LARGEST_NUMBER:
        return float(found)
    return None


def list_field(value: object, *keys: str) -> list[Any]:
    found = field(value, *keys)
    return found if isinstance(found, list) else []


class ToolCall:
    """One use of a tool. In an event that is about none, `name` is empty."""

    def __init__(self, name: object, input: object, id: object = "") -> None:
        self.is_valid = isinstance(name, str) and isinstance(input, dict)
        self.name = name if isinstance(name, str) else ""
        self.input: dict[str, Any] = input if isinstance(input, dict) else {}
        self.id = id if isinstance(id, str) else ""

    @classmethod
    def shell(cls, command: str, id: str = "") -> "ToolCall":
        """A made-up call of Bash."""
        return cls("Bash", {"command": command}, id)

    @classmethod
    def on_path(cls, tool: str, path: str) -> "ToolCall":
        """A made-up call of one of the file tools."""
        return cls(tool, {PATH_FIELDS[tool]: path})

    @property
    def is_shell(self) -> bool:
        """Whether bash or zsh runs `command`."""
        return self.name == "Bash" or (self.name == "Monitor" and "command" in self.input)

    @property
    def is_powershell(self) -> bool:
        return self.name == "PowerShell"

    @property
    def is_file_tool(self) -> bool:
        return self.name in PATH_FIELDS

    @property
    def is_mcp(self) -> bool:
        return self.name.startswith("mcp__")

    @property
    def is_question(self) -> bool:
        return self.name == "AskUserQuestion"

    @property
    def is_plan(self) -> bool:
        return self.name == "ExitPlanMode"

    @property
    def command(self) -> str | None:
        """None unless this is one of COMMAND_TOOLS, and its command is text."""
        command = self.input.get("command")
        if self.name in COMMAND_TOOLS and isinstance(command, str):
            return command
        return None

    @property
    def path(self) -> str | None:
        """A file tool's path, as it was given. A search that names none is of `.`."""
        if not self.is_file_tool:
            return None
        path = self.input.get(PATH_FIELDS[self.name])
        if not path and self.name in ("Grep", "Glob"):
            return "."
        return path if path and isinstance(path, str) else None

    @property
    def subject(self) -> str:
        """The part of the input that tells a person what the call is about. It is not masked."""
        if not self.is_mcp:
            for key in SUBJECT_FIELDS:
                if isinstance(subject := self.input.get(key), str):
                    return subject
        return json.dumps(self.input, ensure_ascii=False)

    @property
    def runs_in_background(self) -> bool:
        return self.name == "Monitor" or bool(self.input.get("run_in_background"))

    @property
    def leaves_sandbox(self) -> bool:
        return bool(self.input.get("dangerouslyDisableSandbox"))

    @property
    def description(self) -> str:
        """What Claude says that the call is for."""
        return text_field(self.input, "description")

    @property
    def pattern(self) -> str:
        """What Grep or Glob looks for."""
        return text_field(self.input, "pattern")

    @property
    def file_glob(self) -> str:
        """The globs that narrow a Grep."""
        return text_field(self.input, "glob")

    @property
    def file_type(self) -> str:
        """The ripgrep file type that narrows a Grep."""
        return text_field(self.input, "type")

    @property
    def shows_matches(self) -> bool:
        """Whether a Grep prints lines, and not only names or counts."""
        return self.input.get("output_mode") == "content"

    @property
    def plan(self) -> str:
        return text_field(self.input, "plan")

    @property
    def questions(self) -> list[Any]:
        return list_field(self.input, "questions")


class Event:
    """One event. `raw` is for the modules of this package alone."""

    def __init__(self, raw: dict[str, Any]) -> None:
        self.raw = raw
        self.name = text_field(raw, "hook_event_name")  # Empty in an event typed by hand.
        self.session_id = text_field(raw, "session_id")
        self.prompt_id = text_field(raw, "prompt_id")
        self.agent_id = text_field(raw, "agent_id")  # Set only in a subagent.
        self.agent_type = text_field(raw, "agent_type")
        self.transcript_path = text_field(raw, "transcript_path")
        self.cwd = text_field(raw, "cwd")
        self.call = ToolCall(raw.get("tool_name"), raw.get("tool_input"), raw.get("tool_use_id"))
        self.prompt = text_field(raw, "prompt")  # UserPromptSubmit
        self.source = text_field(raw, "source")  # SessionStart: startup, resume, clear or compact
        self.reason = text_field(raw, "reason")  # SessionEnd and PermissionDenied
        self.notification_type = text_field(raw, "notification_type")
        self.message = text_field(raw, "message")  # Notification
        self.error = text_field(raw, "error")  # StopFailure and PostToolUseFailure
        self.last_reply = text_field(raw, "last_assistant_message")  # Stop and StopFailure
        self.was_continued = bool(raw.get("stop_hook_active"))  # A hook sent Claude back to work.

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        """An event passes to another process as JSON, which is far quicker if it is large."""
        return _from_json, (fast_json.dumps(self.raw).encode(),)

    @classmethod
    def for_call(
        cls,
        call: ToolCall,
        cwd: str,
        *,
        mode: str = "default",
        name: str = "PreToolUse",
        session_id: str = "",
    ) -> "Event":
        """The event that the client would send for a made-up call."""
        raw = {"hook_event_name": name, "cwd": cwd, "permission_mode": mode}
        named = {"session_id": session_id, "tool_use_id": call.id}
        raw |= {key: value for key, value in named.items() if value}
        return cls(raw | {"tool_name": call.name, "tool_input": call.input})

    def as_sent(self) -> dict[str, Any]:
        """The event's JSON value, to hand to another hook."""
        return self.raw

    @property
    def has_valid_call(self) -> bool:
        """Whether the tool's name, its input and the folder are each of the right type."""
        return self.call.is_valid and isinstance(self.raw.get("cwd") or "", str)

    @property
    def mode(self) -> str:
        """The permission mode. One that is not text is "unknown", and must not pass for default."""
        mode = self.raw.get("permission_mode", "default")
        return mode if isinstance(mode, str) else "unknown"

    @property
    def project_dir(self) -> str:
        """The folder that the session was started in."""
        try:
            return os.environ.get("CLAUDE_PROJECT_DIR") or self.cwd or os.getcwd()
        except FileNotFoundError:
            return "/"  # The working directory is deleted, and the root is nobody's project.

    @property
    def project_name(self) -> str:
        return os.path.basename(self.project_dir.rstrip("/")) or "/"

    @property
    def duration(self) -> float:
        """How many seconds a finished call took."""
        return (number_field(self.raw, "duration_ms") or 0) / 1000

    @property
    def has_suggestions(self) -> bool:
        """The client sends none at all for a call that an ask rule or a hook stopped."""
        return "permission_suggestions" in self.raw

    @property
    def suggestions(self) -> list[Any]:
        """The changes to its permissions that the client offers with a prompt."""
        return list_field(self.raw, "permission_suggestions")

    @property
    def has_background_work(self) -> bool:
        """On Stop: whether a task is still running."""
        tasks = list_field(self.raw, "background_tasks")
        return any(
            isinstance(task, dict) and task.get("status") not in ENDED_TASKS for task in tasks
        )

    @property
    def is_task_report(self) -> bool:
        """On UserPromptSubmit: whether background work woke Claude, and nobody typed."""
        return self.prompt.startswith("<task-notification>")


def _from_json(data: bytes) -> Event:
    return Event(fast_json.load_object(data))
