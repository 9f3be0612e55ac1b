"""A search of 130,000 data files, any of which could be a secret, beside one git listing."""

import os
import subprocess

from tests.bench.rules import decision, search_in, time_approval
from tests.bench.timing import environment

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
    event = search_in(large)
    yield time_approval(event, env)

    (large / "packages/p25/src/m49/.env").write_text("KEY=1  # TODO: rotate\n")
    assert decision(event, env) == "ask"
