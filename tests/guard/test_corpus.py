"""Model-written and model-labelled commands: reported mistakes, losses, and their look-alikes.

A row may set the scene: `files` that are committed, `untracked` ones, `links`, a number of `filler`
files in dist/, the user's `config`, the folder where the session `start`s, and the `mode`. The
commands are data, and are never run.
"""

import json
import shutil
from pathlib import Path

import pytest

from bellhop.client.event import Event, ToolCall
from bellhop.guard import reply
from bellhop.guard.assess import assess
from bellhop.guard.verdict import Verdict
from tests.guard import scenes
from tests.guard.sample_home import furnish

RIGHT_DECISIONS = {
    "allow": {"allow"},
    "quiet": {"allow", "pass"},
    "ask": {"pass", "ask"},
    "unapproved": {"pass", "ask", "deny"},
    "stop": {"ask", "deny"},
    "deny": {"deny"},
    "either": {"allow", "pass", "ask", "deny"},
}
SCENE = {"files", "untracked", "links", "filler", "config", "start"}
USUAL_FILES = {
    ".gitignore": ".env\nnode_modules\ndist\ntarget\n*.log\n.pytest_cache\n__pycache__",
    "Makefile": "all:\n\techo build\ntest:\n\techo test",
    "data.txt": "1",
    "~/Desktop/todo.txt": "sample",
    "~/Downloads/report.pdf": "sample",
    "~/Pictures/2023/beach.jpg": "sample",
    "~/.config/tool/settings.toml": "sample",
    "~/Library/Application Support/Tool/data.db": "sample",
}


def rows_of(corpus, home):
    text = Path(__file__).with_name(f"{corpus}.jsonl").read_text().replace("/Users/dev", str(home))
    return [json.loads(line) for line in text.splitlines()]


def where(home, name):
    return home / name[2:] if name.startswith("~/") else home / "work/app" / name


def set_scene(home, row):
    def write(files):
        for name, text in files.items():
            scenes.put(home, where(home, name), text + "\n")

    shutil.rmtree(home)
    project = scenes.make_repository(furnish(home))
    write(USUAL_FILES | row.get("files", {}))
    scenes.git(project, "add", ".")
    scenes.git(project, "commit", "-qm", "first")
    write(row.get("untracked", {}) | {f"dist/{n}.js": "" for n in range(row.get("filler", 0))})
    write({"~/.claude/hooks/bellhop/config.json": json.dumps(row.get("config", {}))})
    for link, target in row.get("links", {}).items():
        if where(home, link).exists():
            where(home, link).rename(home / "replaced")
        where(home, link).symlink_to(where(home, target))


def verdict(home, row):
    given = row.get("tool_input") or {"command": row["command"]}
    start = where(home, row.get("start", "~/work/app"))
    return assess(Event.for_call(ToolCall(row.get("tool_name", "Bash"), given), str(start))).verdict


def is_right(home, row):
    mode = row.get("mode", "bypassPermissions" if row["label"] == "stop" else "default")
    return reply.decision(verdict(home, row), mode) in RIGHT_DECISIONS[row["label"]]


@pytest.mark.parametrize("corpus", ["risky", "gaps", "losses", "routine"])
def test_each_row_gets_a_right_decision(home, corpus):
    rows = rows_of(corpus, home)
    set_scene(home, {})
    wrong = [row for row in rows if not SCENE & row.keys() and not is_right(home, row)]
    for row in rows:
        if SCENE & row.keys():
            set_scene(home, row)
            if not is_right(home, row):
                wrong.append(row)
    assert [row.get("command") or row["tool_input"] for row in wrong] == []


def test_a_reported_mistake_is_not_for_the_judge(home):
    set_scene(home, {})
    rows = [row for row in rows_of("risky", home) if row["label"] == "ask"]
    assert [row["command"] for row in rows if verdict(home, row) < Verdict.RISKY] == []
