"""The status line in the real client."""

import json
import re

import pytest

from tests.e2e.client import wait_for
from tests.e2e.model import blocks
from tests.support import ROOT, configure

pytestmark = pytest.mark.e2e


@pytest.fixture(autouse=True)
def installed(client):
    (client.project / "notes").touch()
    assert client.run(ROOT / "bin/bellhop", "statusline", "install").returncode == 0
    # On a busy machine git may miss a draw, and the next would take half a minute.
    entry = json.loads((client.home / ".claude/settings.json").read_text())["statusLine"]
    client.settings(statusLine=entry | {"refreshInterval": 2})


def wait_for_row(terminal, pattern):
    wait_for(lambda: re.search(rf"(?m)^  {pattern}$", terminal.screen()), explain=terminal.screen)


def test_the_default_line_at_160_and_40_columns(client):
    terminal = client.open(columns=160)
    wait_for_row(terminal, r"app │ main ±1( ~)? │ Opus [\d.]+")
    assert "\x1b[38;5;32mapp" in terminal.screen(colour=True)
    terminal.submit("Hello")
    wait_for_row(terminal, r"app │ main ±1( ~)? │ Opus [\d.]+ │ █░{9} \d+%")
    terminal.resize(40)
    wait_for_row(terminal, r"app │ main ±1 │ Opus [\d.]+ │ █░{4} \d+%")


def test_every_segment_at_160_and_40_columns(client):
    client.run("git", "switch", "-c", "修复登录")
    client.run(ROOT / "bin/bellhop", "statusline", "set", "--preset", "full", "--folder", "full")
    terminal = client.open(columns=160)
    terminal.submit("Please add a test for the expired session")
    wait_for_row(terminal, r"~/work/app │ 修复登录 ±1( ~)? │ Opus [\d.]+ │ █░{9} \d+% │ \$0\.\d\d")
    wait_for_row(terminal, "› Please add a test for the expired session")
    terminal.resize(40)
    wait_for_row(terminal, r"app │ 修复登录 ±1 │ Opus [\d.]+ │ \d+%")
    wait_for_row(terminal, "› Please add a test for the expired…")


def test_the_slash_commands_own_words_change_the_line(client):
    configure(statusline={"segments": ["model"]})
    terminal = client.open(plugins=["statusline"])
    terminal.submit("/statusline:setup the minimal preset")
    terminal.wait_for("All done.")
    messages = (message for request in client.model.requests for message in request["messages"])
    told = "".join(block.get("text", "") for message in messages for block in blocks(message))
    assert "The user asked for: the minimal preset" in told
    command = re.search(r"`(\S+ bellhop statusline set)`", told)[1]
    assert "Saved." in client.run("sh", "-c", f"{command} --preset minimal").stdout
    wait_for_row(terminal, r"app │ main ±1( ~)? │ █░{9} \d+%")
