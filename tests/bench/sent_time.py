"""Times for a 200 MB transcript: the first reading, and each one after it."""

import json
import statistics
import subprocess
import time

from tests.bench.timing import BASELINE, ROOT, environment, goal, medians

SCRIPT = ROOT / "bin/sent-time"
SIZE = 200_000_000


def measure(home):
    sample, env = (ROOT / "tests/payloads/transcript.jsonl").read_text(), environment(home)
    (folder := home / ".claude/projects/app").mkdir(parents=True)
    # The sample is short turns only, so this holds far more messages than a real session.
    with open(folder / "one.jsonl", "w") as file:
        for copy in range(SIZE // len(sample) + 1):
            file.write(sample.replace('"uuid":"', f'"uuid":"{copy}-'))
    ids = [
        f"{copy * percent // 100}-5823ad67-a3ca-4d75-9072-d9b88f9e6c58" for percent in range(1, 101)
    ]
    request = {"session_id": "one", "ids": ids}
    seconds = []
    for _ in range(5):
        for index in home.glob(".claude/hooks/bellhop/state/*"):
            index.unlink()
        began = time.perf_counter()
        reply = subprocess.check_output([SCRIPT], input=json.dumps(request), text=True, env=env)
        seconds.append(time.perf_counter() - began)
        assert json.loads(reply)["labels"].keys() == set(ids)
    yield goal("100 times from the first reading of 200 MB", statistics.median(seconds), 1, " s")
    medians({"a later reading": [SCRIPT], "bare Python": BASELINE}, request, env, home, rounds=2)
