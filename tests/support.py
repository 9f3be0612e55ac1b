"""Helpers that tests of several features share."""

import json
import os
import subprocess
from pathlib import Path

from typer.testing import CliRunner

from bellhop.base import config, files
from bellhop.cli.main import build

ROOT = Path(__file__).resolve().parent.parent


def payload(name, **changes):
    """An event as the real client sent it."""
    return json.loads((ROOT / "tests/payloads" / f"{name}.json").read_text()) | changes


def configure(**sections):
    files.write_json(config.path(), sections)


def bellhop(*args, input=None):
    """Runs the command line in this process. A BellhopError is in `result.exception`."""
    return CliRunner().invoke(build(), [str(arg) for arg in args], input=input)


def run_script(name, event="", *args, env=None, **options):
    """Runs a script from bin/ as the client would."""
    data = event if isinstance(event, str) else json.dumps(event)
    return subprocess.run(
        [ROOT / "bin" / name, *args],
        input=data,
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **options,
    )


def fake_program(folder, name, body):
    """A small shell script that stands in for a program."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)
    return folder / name
