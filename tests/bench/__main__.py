"""`make bench`, or `make bench ONLY=guard`: runs the `measure` function of each module here."""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

from tests.bench.timing import TOOLS

TOOLS.mkdir(exist_ok=True)
goals_met = []
for found in pkgutil.iter_modules([os.path.dirname(__file__)]):
    if found.name not in ("__main__", "timing") and found.name in (sys.argv[1:] or [found.name]):
        print(f"\n== {found.name}", flush=True)
        with tempfile.TemporaryDirectory(dir=TOOLS) as home:
            goals_met += importlib.import_module(f"tests.bench.{found.name}").measure(Path(home))
print(f"\n{sum(goals_met)} of {len(goals_met)} goals met")
sys.exit(not all(goals_met))
