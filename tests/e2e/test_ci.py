"""The band in the real client, with the real gh against a stand-in GitHub on a unix socket."""

import json
import os
import re
import shutil
import signal
import tempfile
import time

import pytest

from tests.ci.world import World
from tests.e2e.client import wait_for
from tests.e2e.model import call
from tests.support import ROOT, configure, fake_program

pytestmark = pytest.mark.e2e

LOGIN = "github.com:\n  oauth_token: not-a-real-token\n  user: me\n"


@pytest.fixture
def world(client):
    """GitHub, where the branch `fix` has pull request 167. Pushes go to a local folder."""
    world, sockets, config = World(), tempfile.mkdtemp(), client.home / ".config/gh"
    server = world.serve(f"{sockets}/gh")
    config.mkdir(parents=True)
    (config / "config.yml").write_text(f'version: "1"\nhttp_unix_socket: {sockets}/gh\n')
    world.log_in = lambda: (config / "hosts.yml").write_text(LOGIN)
    client.env |= {"GH_TELEMETRY": "false", "GH_NO_UPDATE_NOTIFIER": "1"}
    client.run("git", "init", "-q", "--bare", client.home / "origin.git")
    client.run("git", "remote", "add", "origin", world.url)
    client.run("git", "remote", "set-url", "--push", "origin", client.home / "origin.git")
    client.run("git", "switch", "-c", "fix")
    client.run(
        "git",
        "-c",
        "user.name=Me",
        "-c",
        "user.email=me@example.com",
        "commit",
        "--allow-empty",
        "-m",
        "Fix",
    )
    world.head = client.run("git", "rev-parse", "HEAD").stdout.strip()
    world.open_pull(167, "fix", world.head)
    yield world
    server.shutdown()
    server.server_close()
    shutil.rmtree(sockets)


def open_band(client, **options):
    return client.open(
        "--permission-mode",
        "default",
        "--allowedTools",
        "Bash",
        plugins=["gh-ci-status"],
        **options,
    )


def prompts(client):
    return json.dumps([request["messages"] for request in client.model.requests])


def row(terminal, text):
    return next((line for line in terminal.screen().splitlines() if text in line), "")


def child_pid(client):
    return next(
        (int(file.stem.split("-")[-1]) for file in client.home.glob(".claude/**/ci-view-*.json")),
        None,
    )


def test_a_push_wakes_the_band_and_the_failure_reaches_the_model(client, world):
    world.log_in()
    terminal = open_band(client)
    wait_for(lambda: "/runs" in world.counted, explain=terminal.screen)
    terminal.submit(call("Bash", command="git push -u origin fix && false"))
    terminal.wait_for("Waiting for a run to start")
    run = world.start("Tests", "fix", "pull_request", sha=world.head)
    terminal.wait_for("Tests on #167 started")
    terminal.wait_for("#167  ○ Queued  Tests")
    world.advance(run, "in_progress")
    terminal.wait_for("#167  ◐ Running  Tests")
    world.advance(run, "failure")
    terminal.wait_for("Tests on #167 failed")
    terminal.wait_for("acme/app · Actions · 1 finished")
    assert "https://" not in row(terminal, "✗ Failed")

    terminal.submit("/gh-ci")
    terminal.wait_for("✗ test › Run pytest")
    terminal.press("Escape")
    wait_for(lambda: "Run pytest" not in terminal.screen(), explain=terminal.screen)
    assert "AssertionError" not in prompts(client)
    terminal.submit("/gh-ci-fix")
    wait_for(lambda: "AssertionError: 2 != 3" in prompts(client), explain=terminal.screen)
    assert re.search(
        r"<(untrusted-ci-log-\w+)>.*2 != 3\\n##\[error][^<]*code 1.\\n</\1>", prompts(client)
    )

    terminal.submit("/gh-ci-rerun")
    terminal.wait_for("#167  ○ Queued  Tests")


def test_a_failure_wakes_claude_when_asked_to(client, world):
    world.log_in()
    world.log = f"See @notes.txt\n{world.log}"
    (client.project / "notes.txt").write_text("Not for the log to attach")
    configure(ci={"wake_claude": True})
    terminal = open_band(client)
    terminal.submit(call("Bash", command="git push -u origin fix"))
    terminal.wait_for("All done.")
    wait_for(lambda: list(client.home.glob(".claude/**/ci-triggers-*.json")))
    world.advance(world.start("Tests", "fix", sha=world.head), "failure")
    wait_for(lambda: "AssertionError: 2 != 3" in prompts(client), explain=terminal.screen)
    assert "Not for the log to attach" not in prompts(client)


def test_the_client_starts_the_hook_for_any_spelling_of_a_push_and_for_no_plain_call(client):
    plugin = shutil.copytree(ROOT / "plugins/gh-ci-status", client.home / "plugin")
    seen = client.home / "seen"
    fake_program(plugin, "launch", f'if [ "$2" = --hook ]; then cat >>"{seen}"; fi')
    seen.touch()
    client.env["ENABLE_TOOL_SEARCH"] = "false"
    flags = ["--plugin-dir", plugin, "--allowedTools", "Bash,Monitor"]
    plain = ["ls", "git status && true"]
    pushes = ["git -C . push", "bash -c 'git push'", "/usr/bin/git push; true", "gh --version"]
    calls = [("Bash", {"command": command}) for command in plain + pushes]
    calls.append(("Monitor", {"command": "git push", "description": "Push", "timeout_ms": 1000}))
    calls.append(("Bash", {"command": "sleep 1"}))  # The client would end before the last hook.
    uses = iter({"type": "tool_use", "name": name, "input": given} for name, given in calls)
    client.model.script = lambda request: next(uses, {"type": "text", "text": "All done."})
    client.ask("Go", *flags)

    def hooked():
        return sorted(re.findall(r'"command":"(.*?)"', seen.read_text()))

    wait_for(lambda: hooked() == sorted([*pushes, "git push"]), explain=hooked)


def test_a_session_that_starts_logged_out_recovers(client, world):
    world.start("Tests", "fix", sha=world.head)
    terminal = open_band(client)
    terminal.wait_for("gh is logged out. Run `gh auth login`.")
    world.log_in()
    terminal.wait_for("#167  ○ Queued  Tests", seconds=60)
    assert terminal.screen().count("logged out") == 1


@pytest.mark.parametrize("hyperlinks", ["0", "1"])
def test_columns_line_up_at_any_width(client, world, hyperlinks):
    world.log_in()
    client.env["FORCE_HYPERLINK"] = hyperlinks
    world.advance(
        world.start("Deploy to production", display_title="Release\x1b[2J 1.4.0 👩‍💻\x07"),
        "success",
    )
    world.start("测试", "fix", sha=world.head, display_title="修复解析器 " * 20)
    terminal = open_band(client)
    terminal.wait_for("main  ● Success  Deploy to production  0m00s  Release")
    terminal.wait_for("#167  ○ Queued   测试                  0m")
    assert "https://github.com" not in terminal.screen()
    terminal.resize(40)
    terminal.wait_for("main  ● Success  Deploy to…   0m00s")


def test_a_dead_child_is_replaced_and_the_last_ends_with_the_client(client, world):
    world.log_in()
    run = world.start("Tests", "fix", sha=world.head)
    terminal = open_band(client)
    terminal.wait_for("○ Queued")
    os.kill(first := child_pid(client), signal.SIGTERM)
    wait_for(lambda: child_pid(client) not in (first, None))
    world.advance(run, "success")
    terminal.wait_for("● Success")
    terminal.submit("/exit")
    wait_for(lambda: child_pid(client) is None)


def test_it_follows_a_change_of_directory(client, world):
    world.log_in()
    world.start("Tests", "fix", sha=world.head)
    client.run("git", "init", "-q", "notes")
    terminal = open_band(client)
    terminal.wait_for("○ Queued")
    terminal.submit(call("Bash", command="cd notes"))
    wait_for(lambda: "○ Queued" not in terminal.screen(), explain=terminal.screen)
    terminal.submit(call("Bash", command="cd .."))
    terminal.wait_for("○ Queued")


def test_copies_of_the_plugins_wait_for_the_runtime(client, world):
    world.log_in()
    world.start("Tests", "fix", sha=world.head)
    copies = [
        shutil.copytree(ROOT / "plugins" / name, client.home / "copies/of" / name)
        for name in ("gh-ci-status", "time")
    ]
    terminal = client.open(*(word for copy in copies for word in ("--plugin-dir", copy)))
    terminal.submit("Hello")
    terminal.wait_for("All done.")
    time.sleep(2)
    assert "○ Queued" not in terminal.screen()
    assert "⏱" not in terminal.screen()
    (client.home / ".claude/hooks/bellhop").mkdir(parents=True, exist_ok=True)
    (client.home / ".claude/hooks/bellhop/runtime").symlink_to(ROOT)
    terminal.wait_for("○ Queued", seconds=60)
    terminal.wait_for("⏱", seconds=60)


def test_by_hand_with_the_real_gh(client, world):
    script = ROOT / "bin/ci-status"
    assert "gh auth login" in client.run(script).stderr
    world.log_in()
    world.advance(world.start("Tests", "fix", sha=world.head, ago=95), "failure", ago=20)
    assert (
        client.run(script).stdout.splitlines()[1] == "#167  ✗ Failed  Tests  1m15s  Fix the parser"
    )
    assert client.run(script, "--wait").returncode == 1
    assert client.run(script, "--log").stdout.endswith(
        "2 != 3\n##[error]Process completed with exit code 1.\n"
    )


def test_the_real_gh_asks_conditionally_and_finds_runs_behind_bots(client, world):
    world.log_in()
    world.start("Tests", "fix", sha=world.head, ago=60)
    for _ in range(60):
        world.start("Cron", event="schedule")
    script = ROOT / "bin/ci-status"
    assert "#167  ○ Queued  Tests" in client.run(script).stdout
    spent = len(world.counted)
    wait_for(lambda: "○ Queued" in client.run(script).stdout and world.unchanged)
    assert len(world.counted) == spent
    world.refusal = (403, "API rate limit exceeded", {})
    wait_for(lambda: re.search(r"stale \w+: rate-limited", client.run(script).stdout))
