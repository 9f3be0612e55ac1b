"""The user's own rules in the real client, where its own rules allow every command."""

import json

import pytest

from tests.e2e.model import call
from tests.support import ROOT, configure

pytestmark = pytest.mark.e2e

FLAGS = ("--plugin-dir", ROOT / "plugins/smart-permissions", "--allowedTools", "Bash,Monitor")


def test_a_deny_rule_holds_through_monitor(client):
    configure(guard={"deny": ["Bash(touch *)"]})
    client.env["ENABLE_TOOL_SEARCH"] = "false"
    watch = call("Monitor", command="touch made", description="watch", timeout_ms=3000)
    assert "the deny rule" in str(client.ask(watch, *FLAGS))
    assert not (client.project / "made").exists()


def test_a_projects_deny_rule_holds_from_a_subfolder(client):
    (client.project / ".claude").mkdir()
    rules = {"guard": {"deny": [{"match": "touch *", "advice": "use mkdir"}]}}
    (client.project / ".claude/bellhop.json").write_text(json.dumps(rules))
    client.project /= "packages/web"
    client.project.mkdir(parents=True)
    assert "use mkdir" in str(client.ask(call("Bash", command="touch made"), *FLAGS))
    client.ask(call("Bash", command="mkdir folder"), *FLAGS)
    assert [path.name for path in client.project.iterdir()] == ["folder"]
