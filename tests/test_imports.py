"""Imports point one way, and the hot paths stay light."""

import ast
import json
import subprocess
import sys

import pytest

from tests.support import ROOT, payload

# A package may import only those in earlier layers.
LAYERS = [
    {"base", "shell"},
    {"client"},
    {"guard", "presence", "history", "sent_time"},
    {"judge", "replay"},
    {"dialog", "alerts"},
    {"ci"},
    {"statusline"},
    {"install"},
    {"demo"},
    {"doctor"},
    {"cli"},
]
LEVELS = {package: level for level, layer in enumerate(LAYERS) for package in layer}


def packages_imported(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".") for alias in node.names)
            yield from (parts[1] for parts in names if parts[0] == "bellhop" and parts[1:] and parts[1] in LEVELS)


def test_imports_point_one_way():
    source = ROOT / "lib/bellhop"
    pairs = {
        (file.relative_to(source).parts[0], imported)
        for file in source.glob("*/**/*.py")
        for imported in packages_imported(file)
    }
    assert {file.parent.name for file in source.glob("*/__init__.py")} == set(LEVELS)
    assert [(own, other) for own, other in pairs if own != other and LEVELS[other] >= LEVELS[own]] == []


@pytest.mark.parametrize(
    ("script", "event"), [("guard", "PreToolUse.Bash"), ("statusline", "statusLine.after-first-reply")]
)
def test_hot_paths_import_nothing_slow(script, event):
    argv = [sys.executable, "-X", "importtime", ROOT / "bin" / script]
    done = subprocess.run(argv, input=json.dumps(payload(event)), capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout
    assert "bellhop.client.hook" in imported
    assert imported.isdisjoint({"sh", "typer", "rich", "dataclasses", "logging", "importlib.resources"})
    assert script != "guard" or "typing" not in imported
