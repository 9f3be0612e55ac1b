"""Windows on macOS. The script is fixed, and all text reaches it as one JSON argument."""

import json
import os

from bellhop.base import fast_json
from bellhop.base.programs import Result
from bellhop.dialog.windows import Closed, Document, Response, Window

SCRIPT = os.path.join(os.path.dirname(__file__), "dialog.js")


def command(window: Window, title: str, seconds: int) -> tuple[list[str], str]:
    if isinstance(window, Document):
        # A dialog cannot scroll, so this goes to the user's text editor.
        return ["open", "-f"], window.text
    request = {
        "kind": type(window).__name__,
        "title": title,
        "seconds": seconds,
        **window._asdict(),
    }
    return ["osascript", "-l", "JavaScript", SCRIPT, json.dumps(request)], ""


def response(window: Window, result: Result) -> Response:
    if isinstance(window, Document) and result.code == 0:
        return None
    match fast_json.load_object(result.out.encode()):
        case {"gaveUp": True}:
            raise Closed
        case {"answer": str() | list() | None as given} if result.code == 0:
            return given
    raise Closed(result.err or "osascript gave no answer")
