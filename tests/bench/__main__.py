"""`make bench`, or `make bench ONLY=guard`: runs the `measure` function of each module here."""

import importlib
import multiprocessing
import os
import pkgutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.bench.timing import TOOLS


def measure(name):
    print(f"\n== {name}", flush=True)
    with tempfile.TemporaryDirectory(dir=TOOLS) as home:
        return list(importlib.import_module(f"tests.bench.{name}").measure(Path(home)))


TOOLS.mkdir(exist_ok=True)
goals_met = []
for found in pkgutil.iter_modules([os.path.dirname(__file__)]):
    if found.name not in ("__main__", "timing") and found.name in (sys.argv[1:] or [found.name]):
        # Each gets a process, since a child's peak memory starts out as its parent's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as worker:
            goals_met += worker.submit(measure, found.name).result()
print(f"\n{sum(goals_met)} of {len(goals_met)} goals met")
sys.exit(not all(goals_met))
