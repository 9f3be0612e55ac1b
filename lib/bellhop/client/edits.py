"""What a call of Edit or Write would do to its file."""

from typing import NamedTuple

from bellhop.client.event import ToolCall


class FileEdit(NamedTuple):
    path: str
    old: str
    new: str
    replaces_file: bool = False
    at_every_match: bool = False


def edit_in(call: ToolCall) -> FileEdit | None:
    match call.name, call.input:
        case "Edit", {"file_path": str(path), "old_string": str(old), "new_string": str(new)}:
            return FileEdit(path, old, new, at_every_match=bool(call.input.get("replace_all")))
        case "Write", {"file_path": str(path), "content": str(content)}:
            return FileEdit(path, "", content, replaces_file=True)
    return None
