"""Each scene runs one real hook on the stage, and returns what a user would see."""

import json
from datetime import UTC, datetime, timedelta

from bellhop.base import fast_json
from bellhop.client import replies, samples
from bellhop.client.event import Event, ToolCall
from bellhop.install.samples import show_guard, show_status_line
from bellhop.install.stage import Stage

REQUEST = "Fix the login bug, then push"
LOSS = "git reset --hard && git clean -fd"
REPOSITORY = "example/shop"


def guard(stage: Stage) -> str:
    return show_guard(stage).lines


def loss_and_undo(stage: Stage) -> str:
    """The one command that really runs, on files that are made here for it."""
    if not (stage.project / ".git").is_dir():
        return ""  # git would look for a repository further up.
    stage.run("git", "add", ".")
    stage.run("git", "-c", "user.name=You", "-c", "user.email=you@example.com", "commit", "-mStart")
    (stage.project / "Makefile").write_text("test:\n\tpytest --verbose\n")
    notes = stage.project / "notes.md"
    notes.write_text("An afternoon's work, never committed.\n")
    call = ToolCall.shell(LOSS, "sample")
    before = Event.for_call(call, str(stage.project), session_id="demo")
    after = Event.for_call(call, str(stage.project), session_id="demo", name="PostToolUse")
    stage.reply("guard", before)
    stage.run("/bin/sh", "-c", LOSS)
    told = replies.message_in(stage.reply("guard", after))
    undone = stage.output("bellhop", "undo", "--yes")
    if not (told and notes.exists()):
        return ""
    lines = [f"Claude runs: {LOSS}", told, "", "$ bellhop undo --yes", undone]
    return "\n".join([*lines, "", "$ cat notes.md", notes.read_text().strip()])


def dialog(stage: Stage) -> str:
    heard = stage.stand_in("osascript", {"Buttons": '{"answer": "Deny"}'})
    stage.reply("dialog", _request(stage, ToolCall.shell("git push --force")))
    (stage.tools / "osascript").unlink()
    if not (window := fast_json.load_object(heard.read_bytes())):
        return ""
    buttons = "  ".join(f"[ {label} ]" for label in window["labels"])
    lines = [f"│ {line}".rstrip() for line in [*window["text"].split("\n"), "", buttons]]
    return "\n".join([f"┌ {window['title']}", *lines, "└"])


def alert(stage: Stage) -> str:
    request = _request(stage, samples.question("Which database should we use?"))
    sequence = replies.sequence_in(stage.reply("alert", request))
    return sequence.removeprefix("\x1b]9;").rstrip("\a")


def status_line(stage: Stage) -> str:
    return show_status_line(stage).lines


def ci_band(stage: Stage) -> str:
    url = f"https://github.com/{REPOSITORY}"
    stage.run("git", "remote", "add", "origin", url)
    runs = [_run(3, "Tests", None), _run(2, "Lint", "failure"), _run(1, "Docs", "success")]
    jobs = [{"databaseId": 1, "name": "ruff", "conclusion": "failure"}]
    answers = {
        "repo view": json.dumps(
            {"nameWithOwner": REPOSITORY, "url": url, "defaultBranchRef": {"name": "main"}}
        ),
        "actions/runs": "HTTP/2.0 200 OK\n\n" + json.dumps({"workflow_runs": runs}),
        "pr list": json.dumps([{"number": 128, "state": "OPEN", "headRefName": "fix-login"}]),
        "run view": json.dumps({"jobs": jobs}),
        "run list": "[]",
        "user": '{"login": "you"}',
    }
    stage.stand_in("gh", answers)
    return stage.output("ci-status")


def sent_time(stage: Stage) -> str:
    labels = stage.reply("sent-time", _after_a_prompt(stage, Event({}))).get("labels", {})
    return "".join(f"{label}\n❯ {REQUEST}" for label in labels.values())


def _ago(seconds: int) -> str:
    return (datetime.now(UTC) - timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def _request(stage: Stage, call: ToolCall) -> Event:
    return _after_a_prompt(stage, samples.request(call, str(stage.project)))


def _after_a_prompt(stage: Stage, event: Event) -> Event:
    file = stage.home / "transcript.jsonl"
    file.write_text(samples.transcript(REQUEST, _ago(300)))
    return samples.with_transcript(event, str(file))


def _run(number: int, workflow: str, conclusion: str | None) -> dict[str, object]:
    return {
        "id": number,
        "workflow_id": number,
        "name": workflow,
        "display_title": "Fix the login bug",
        "status": "completed" if conclusion else "in_progress",
        "conclusion": conclusion,
        "event": "pull_request",
        "created_at": _ago(95),
        "updated_at": _ago(70 - 20 * number),
        "head_branch": "fix-login",
        "actor": {"login": "you"},
        "head_repository": {"full_name": REPOSITORY},
    }


SCENES = {
    "The guard decides each tool call (none of these is run)": guard,
    "A command loses your work, and you take it back": loss_and_undo,
    "A dialog brings you the rest when you are away (drawn here as text)": dialog,
    "An alert calls you back (a banner's text; it can also be spoken, or go to Slack)": alert,
    "The CI band follows your GitHub Actions runs (from a stand-in for gh)": ci_band,
    "The status line": status_line,
    "Each message shows when you sent it": sent_time,
}
