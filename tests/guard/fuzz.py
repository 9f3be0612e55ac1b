"""Fuzzes the guard with atheris. The texts are only assessed, never run.

scripts/uv pip install atheris && .venv/bin/python -m tests.guard.fuzz -max_total_time=600
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bellhop"]):
    from bellhop.client.event import Event, ToolCall
    from bellhop.guard import programs, reply
    from bellhop.guard.assess import assess
    from bellhop.guard.interpreter import walker  # noqa: F401  (so that it is instrumented)
    from bellhop.guard.programs.names import FAMILIES

    for family in FAMILIES:
        programs.table(family)

from tests.guard.sample_home import furnish


def decide(data):
    command = data.decode(errors="replace")
    assessment = assess(Event.for_call(ToolCall.shell(command), project))
    reply.to_client(reply.decision(assessment.verdict, "default"), assessment, command)


home = Path(tempfile.mkdtemp()).resolve()
os.environ["HOME"] = str(home)
project = str(furnish(home))
(seeds := home / "seeds").mkdir()
rows = (
    row
    for file in Path(__file__).with_name("rows").iterdir()
    for row in file.read_text().splitlines()
)
for number, row in enumerate(rows):
    (seeds / str(number)).write_text(row.split(None, 1)[1])
atheris.Setup([*sys.argv, "-timeout=5", str(seeds)], decide)
atheris.Fuzz()
