"""`bellhop replay` on 1 GB of transcripts with a call in every 10 KB, where no two commands are the same."""

import json
import os
import random
import subprocess
import sys
import time

from tests.bench.timing import ROOT, environment, goal
from tests.guard.sample_home import furnish

FILES, CALLS_IN_A_FILE = 200, 500
COMMANDS = (
    *(
        "git log --oneline -{n}",
        "git diff HEAD~{n} -- src | head -50",
        "sed -n '{n},+40p' src/app.py",
    ),
    *(
        "cd src && pytest -q -k case{n} 2>&1 | tail -20",
        "grep -rn name{n} .",
        "npm test -- case{n}",
        "frob --n {n}",
    ),
    *(
        "git add -A && git commit -m \"$(cat <<'EOF'\nChange {n}\n\nIn detail.\nEOF\n)\"",
        "gh pr view {n} --json title",
    ),
    *(
        "find . -name '*{n}.py' | xargs wc -l",
        "rm -rf build/{n} && make test",
        "python3 -c 'print({n})'",
    ),
)


def measure(home):
    project, rng = furnish(home), random.Random(1)
    (folder := home / ".claude/projects/app").mkdir(parents=True)
    output = {"type": "tool_result", "content": "output " * 1400}
    result = json.dumps({"type": "user", "message": {"content": [output]}})
    for n in range(2000):
        (project / f"src/file{n}.tsx").touch()
    for file in range(FILES):
        with (folder / f"{file}.jsonl").open("w") as transcript:
            for n in range(file * CALLS_IN_A_FILE, (file + 1) * CALLS_IN_A_FILE):
                use = {"name": "Bash", "input": {"command": rng.choice(COMMANDS).format(n=n)}}
                if n % 2:
                    use = {
                        "name": rng.choice(["Read", "Edit"]),
                        "input": {"file_path": f"{project}/src/{n}.py"},
                    }
                message = {"content": [{"type": "tool_use", "id": f"toolu_{n}", **use}]}
                print(
                    json.dumps({"type": "assistant", "cwd": str(project), "message": message}),
                    file=transcript,
                )
                print(result, file=transcript)

    started = time.monotonic()
    argv = [ROOT / "bin/bellhop", "replay", "--json"]
    process = subprocess.Popen(argv, env=environment(home), stdout=subprocess.PIPE)
    assert json.load(process.stdout)["calls"] == FILES * CALLS_IN_A_FILE
    usage = os.wait4(process.pid, 0)[2]
    print(
        f"   {sum(file.stat().st_size for file in folder.iterdir()) / 1e9:.2f} GB, {usage.ru_utime:.1f} s of CPU"
    )
    yield goal("replay, time", time.monotonic() - started, 30, " s")
    yield goal(
        "replay, memory", usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), 100, " MB"
    )
