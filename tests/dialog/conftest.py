import io
import json

import pytest

from bellhop.client.event import Event
from bellhop.dialog import hook, screen


def handle(raw):
    return hook.handle(Event(raw))


class User:
    """Answers each window as the macOS script would. With no answer left, the window gives up."""

    def __init__(self, fp):
        self.fp, self.answers = fp, []
        fp.register(["osascript", fp.any()], callback=self.reply, occurrences=20)

    def reply(self, process):
        process.stdout = io.StringIO(
            json.dumps({"answer": self.next_answer()} if self.answers else {"gaveUp": True})
        )

    def next_answer(self):
        answer = self.answers.pop(0)
        if isinstance(answer, list):
            rows = self.windows[-1]["rows"]
            answer = [
                next(index for index, row in enumerate(rows) if row.startswith(words))
                for words in answer
            ]
        return answer

    def will(self, *answers):
        self.answers = list(answers)

    @property
    def windows(self):
        return [json.loads(call[-1]) for call in self.fp.calls if call[0] == "osascript"]


@pytest.fixture
def user(fp, on_path, monkeypatch):
    on_path.add("osascript")
    monkeypatch.setattr(screen, "HASTY_SECONDS", 0)
    return User(fp)
