"""`bellhop replay` on transcripts with a call in every 10 KB, and no two commands the same."""

import json
import os
import random
import subprocess
import sys
import time

from tests.bench.timing import ROOT, environment, goal
from tests.guard.sample_home import furnish

FILES, CALLS_IN_A_FILE = 200, 500  # 1 GB
FILES_FOR_RULES = 10
COMMANDS = (
    "git log --oneline -{n}",
    "git diff HEAD~{n} -- src | head -50",
    "sed -n '{n},+40p' src/app.py",
    "cd src && pytest -q -k case{n} 2>&1 | tail -20",
    "grep -rn name{n} .",
    "npm test -- case{n}",
    "frob --n {n}",
    "git add -A && git commit -m \"$(cat <<'EOF'\nChange {n}\n\nIn detail.\nEOF\n)\"",
    "gh pr view {n} --json title",
    "find . -name '*{n}.py' | xargs wc -l",
    "rm -rf build/{n} && make test",
    "python3 -c 'print({n})'",
)
RULES = (
    "tool{n} *",
    "git verb{n} *",
    "git push --option{n} *",
    "npm run script{n} *",
    "Bash(make target{n}:*)",
    "frob * thing{n}",
    "*word{n}*",
    "Read(folder{n}/**)",
    "Edit(*.kind{n})",
    "mcp__server{n}",
)


def measure(home):
    transcripts = write_transcripts(home, furnish(home))
    started = time.monotonic()
    usage = replay(home, transcripts)
    size = sum(file.stat().st_size for file in transcripts)
    print(f"   {size / 1e9:.2f} GB, {usage.ru_utime:.1f} s of CPU")
    yield goal("replay, time", time.monotonic() - started, 30, " s")
    megabyte = 1e6 if sys.platform == "darwin" else 1e3
    yield goal("replay, memory", usage.ru_maxrss / megabyte, 100, " MB")

    without = replay(home, transcripts[:FILES_FOR_RULES]).ru_utime
    write_rules(home, 1000)
    with_rules = replay(home, transcripts[:FILES_FOR_RULES]).ru_utime
    print(f"   {without:.2f} s of CPU with no rules, {with_rules:.2f} s with 1,000")
    yield goal("replay with 1,000 rules / with none", with_rules / without, 2)


def write_rules(home, count):
    """Rules of every kind and effect, none of which matches."""
    lists = {"allow": [], "ask": [], "deny": []}
    for n in range(count):
        lists[list(lists)[n % 3]].append(RULES[n % len(RULES)].format(n=n))
    file = home / ".claude/hooks/bellhop/config.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"guard": lists}))


def write_transcripts(home, project):
    chance = random.Random(1)
    output = {"type": "tool_result", "content": "output " * 1400}
    result = json.dumps({"type": "user", "message": {"content": [output]}})
    for n in range(2000):
        (project / f"src/file{n}.tsx").touch()
    folder = home / ".claude/projects/app"
    folder.mkdir(parents=True)
    files = [folder / f"{number}.jsonl" for number in range(FILES)]
    for number, file in enumerate(files):
        with file.open("w") as transcript:
            for n in range(number * CALLS_IN_A_FILE, (number + 1) * CALLS_IN_A_FILE):
                print(json.dumps(reply_with_call(n, project, chance)), file=transcript)
                print(result, file=transcript)
    return files


def reply_with_call(n, project, chance):
    if n % 2:
        tool, given = chance.choice(["Read", "Edit"]), {"file_path": f"{project}/src/{n}.py"}
    else:
        tool, given = "Bash", {"command": chance.choice(COMMANDS).format(n=n)}
    use = {"type": "tool_use", "id": f"toolu_{n}", "name": tool, "input": given}
    return {"type": "assistant", "cwd": str(project), "message": {"content": [use]}}


def replay(home, transcripts):
    """What the run used of the machine."""
    argv = [ROOT / "bin/bellhop", "replay", "--json", *transcripts]
    process = subprocess.Popen(argv, env=environment(home), stdout=subprocess.PIPE)
    assert json.load(process.stdout)["calls"] == len(transcripts) * CALLS_IN_A_FILE
    return os.wait4(process.pid, 0)[2]
