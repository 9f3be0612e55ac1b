"""A search of 130,000 data files, any of which could be a secret, beside one git listing."""

import os
import subprocess

from tests.bench.rules import GUARD, LISTING, decision
from tests.bench.timing import environment, goal, medians

ENDINGS = ("json", "yaml", "txt", "java")


def make_repository(root, env):
    """Each file is a hard link to the first of its folder, which is many times quicker to make."""
    for number in range(1300):
        folder = root / f"packages/p{number // 50}/src/m{number % 50}"
        folder.mkdir(parents=True)
        (folder / "index.ts").touch()
        for file in range(1, 100):
            os.link(f"{folder}/index.ts", f"{folder}/page-{file}.{ENDINGS[file % len(ENDINGS)]}")
    for command in (["git", "init", "-q"], ["git", "add", "."]):
        subprocess.run(command, cwd=root, env=env, check=True)
    return root


def measure(home):
    env = environment(home)
    large = make_repository(home / "large", env)
    search = {"command": "grep -rn TODO packages/*"}
    event = {"tool_name": "Bash", "cwd": str(large), "tool_input": search}
    assert decision(event, env) == "allow"
    times = medians({"git listing": LISTING, "guard": GUARD}, event, env, large, rounds=3, runs=4)
    yield goal("guard, less one git listing", times["guard"] - times["git listing"], 50, " ms")

    (large / "packages/p25/src/m49/.env").write_text("KEY=1  # TODO: rotate\n")
    assert decision(event, env) == "ask"
