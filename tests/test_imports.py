"""Imports point one way, only `client` knows Claude Code's fields, and hot paths stay light."""

import ast
import graphlib
import json
import re
import subprocess
import sys

import pytest

from tests.support import ROOT, payload

SOURCE = ROOT / "lib/bellhop"
FLOORS = {
    "base": "base",
    "engines": "client shell checkpoints guard presence sessions slack prompts notify",
    "features": "alerts away ci dialog history judge replay sent_time slack_answers statusline",
    "set-up": "install doctor demo",
    "command line": "cli",
}
# A package may import those that are listed before it, but no feature imports another.
ORDER = " ".join(FLOORS.values()).split()
FEATURES = set(FLOORS["features"].split())
CLIENT_FIELDS = """hookSpecificOutput hook_event_name tool_input tool_name tool_response tool_use_id
permission_mode permission_suggestions transcript_path systemMessage stop_hook_active""".split()


def module_name(file):
    return ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(file): file for file in SOURCE.glob("*/**/*.py")}


def imported_by(module):
    """Bellhop's modules that it imports, inside functions too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


@pytest.fixture(scope="module")
def graph():
    return {module: set(imported_by(module)) - {module} for module in MODULES}


def test_each_package_imports_only_from_below(graph):
    assert {module.split(".")[1] for module in MODULES} == set(ORDER)
    pairs = {(own.split(".")[1], other.split(".")[1]) for own in graph for other in graph[own]}
    assert [pair for pair in pairs if ORDER.index(pair[1]) > ORDER.index(pair[0])] == []
    assert [pair for pair in pairs if len(FEATURES.intersection(pair)) == 2] == []


def test_there_is_no_circle(graph):
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_class_name_is_used_twice():
    text = "".join(file.read_text() for file in MODULES.values())
    names = re.findall(r"(?m)^class (\w+)", text)
    assert {name for name in names if names.count(name) > 1} == set()


def test_only_the_client_package_names_the_clients_fields():
    pattern = re.compile(rf"\"({'|'.join(CLIENT_FIELDS)})\"|\bevent\.raw\b")
    outside = [file for name, file in MODULES.items() if not name.startswith("bellhop.client")]
    assert [file.name for file in outside if pattern.search(file.read_text())] == []


@pytest.mark.parametrize(
    ("script", "event"),
    [
        ("guard", "PreToolUse.Bash"),
        ("statusline", "statusLine.after-first-reply"),
        ("sent-time", "UserPromptSubmit"),
    ],
)
def test_hot_paths_import_nothing_slow(script, event):
    argv = [sys.executable, "-X", "importtime", ROOT / "bin" / script]
    given = payload(event, tool_input={"command": "git status --short | head -5; kill -0 1"})
    done = subprocess.run(argv, input=json.dumps(given), capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "bellhop.client.hook" in imported
    slow = {"sh", "typer", "rich", "dataclasses", "logging", "typing", "subprocess", "json", "re"}
    assert imported & slow == set()
