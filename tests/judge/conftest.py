import json

import pytest

from bellhop.base import paths
from bellhop.client.event import Event
from bellhop.judge import hook
from tests.guard.sample_home import furnish
from tests.support import payload


def handle(raw):
    return hook.handle(Event(raw))


@pytest.fixture(autouse=True)
def managed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "MANAGED_FOLDERS", (str(tmp_path / "managed"),))
    return tmp_path / "managed"


@pytest.fixture
def project(home):
    return furnish(home)


@pytest.fixture
def prompt(project):
    """A PermissionRequest for a command, with the rules that the client suggests."""

    def make(command="frob it", *rules, **changes):
        offered = [{"toolName": "Bash", "ruleContent": rule} for rule in rules or [command]]
        suggestion = {
            "type": "addRules",
            "behavior": "allow",
            "destination": "localSettings",
            "rules": offered,
        }
        fields = {
            "cwd": str(project),
            "tool_input": {"command": command},
            "permission_suggestions": [suggestion],
        }
        return payload("PermissionRequest.Bash", **fields | changes)

    return make


@pytest.fixture
def model(fp):
    """Registers the model's answer, and returns the list that each question is added to."""

    def answers(answer="allow", reason="Harmless.", printed=None, **process):
        asked = []
        verdict = json.dumps({"structured_output": {"answer": answer, "reason": reason}})
        fp.keep_last_process(True)
        stdout = verdict if printed is None else printed
        fp.register(["claude", fp.any()], stdout=stdout, stdin_callable=asked.append, **process)
        return asked

    return answers
