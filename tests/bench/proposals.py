"""How much of a repository's later calls is approved by rules proposed from its earlier ones.

It needs a stream of real commands, which is not ours to ship. Name one in BELLHOP_STREAM: a file
with one JSON object a line, in order, each with its `command` and its `source` repository.
"""

import json
import os
import subprocess

from tests.bench.timing import ROOT, environment, goal
from tests.guard.sample_home import furnish

RULES_FOR_EACH = 10


def measure(home):
    if "BELLHOP_STREAM" not in os.environ:
        print("   skipped: set BELLHOP_STREAM")
        return
    project = furnish_with_git(home)
    later_calls = before = after = 0
    for source, commands in commands_by_source(os.environ["BELLHOP_STREAM"], home).items():
        earlier, later = commands[: len(commands) // 2], commands[len(commands) // 2 :]
        bellhop(home, "config", "unset", "guard.projects")
        proposed = replay(home, project, earlier)["proposals"]
        without = replay(home, project, later)["commands"]["safe"]
        for row in proposed:
            bellhop(
                home, "config", "add", "guard.allow", row["allow_rule"], "--project-dir", project
            )
        with_rules = replay(home, project, later)["commands"]["safe"]
        print(f"   {source}: {without} of {len(later)} later calls, and {with_rules} with")
        for row in proposed:
            print(f"   {row['count']:6}  {row['allow_rule']}")
        later_calls += len(later)
        before += without
        after += with_rules
    print(f"   approved: {before / later_calls:.1%} without rules, {after / later_calls:.1%} with")
    yield goal("later calls not approved", 100 - 100 * after / later_calls, 22, "%")


def furnish_with_git(home):
    project = furnish(home)
    (project / ".git/HEAD").unlink()
    (project / ".gitignore").write_text(".env\nnode_modules\ndist\ntarget\n*.log\n__pycache__\n")
    for line in ("init -qb main", "add .", "-c user.name=a -c user.email=a@b.c commit -qm start"):
        subprocess.run(["git", *line.split()], cwd=project, env=environment(home), check=True)
    return project


def commands_by_source(stream, home):
    found = {}
    with open(stream) as lines:
        for row in map(json.loads, lines):
            command = row["command"].replace("/Users/dev", str(home))
            found.setdefault(row["source"], []).append(command)
    return found


def replay(home, project, commands):
    transcript = home / "session.jsonl"
    with transcript.open("w") as lines:
        for number, command in enumerate(commands):
            use = {"type": "tool_use", "id": f"toolu_{number}", "name": "Bash"}
            message = {"content": [use | {"input": {"command": command}}]}
            line = {"type": "assistant", "cwd": str(project), "message": message}
            print(json.dumps(line), file=lines)
    return json.loads(bellhop(home, "replay", "--json", "--top", RULES_FOR_EACH, transcript))


def bellhop(home, *args):
    argv = [ROOT / "bin/bellhop", *map(str, args)]
    return subprocess.run(argv, env=environment(home), check=True, capture_output=True).stdout
