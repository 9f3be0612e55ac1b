"""The band's child while idle, the hook that sees each Bash call, and the command line."""

import json
import os
import shutil
import statistics
import subprocess
import time

from bellhop.ci.github.gh import RUN_FIELDS
from tests.bench.timing import BASELINE, ROOT, environment, goal, medians
from tests.ci.rig import git
from tests.ci.world import World
from tests.e2e.client import Client
from tests.e2e.model import Model, call, follow_prompt
from tests.support import fake_program, payload

SCRIPT = ROOT / "bin/ci-status"
IDLE_SECONDS = 60  # Long enough to hold one idle poll.
GH = """case "$*" in
*If-None-Match*) printf 'HTTP/2.0 304 Not Modified\\n\\n'; exit 1 ;;
*) cat "$HOME/$1-$2" ;;
esac"""


def measure(home):
    env, project = (
        environment(home, PATH=f"{home}/bin:{environment(home)['PATH']}"),
        busy_project(home),
    )
    _, start_up = idle_child(project, env, 5)
    shutil.rmtree(home / ".claude")
    megabytes, total = idle_child(project, env, 5 + IDLE_SECONDS)
    yield goal("the idle child's memory", megabytes, 40, " MB")
    yield goal("the idle child's share of a core", 100 * (total - start_up) / IDLE_SECONDS, 1, "%")
    for command in ("ls -la", "git push"):
        event = payload("PostToolUse.Bash", cwd=str(project), tool_input={"command": command})
        medians(
            {f"the hook on `{command}`": [SCRIPT, "--hook"], "bare Python": BASELINE},
            event,
            env,
            project,
            rounds=2,
        )
    medians({"by hand, with an instant gh": [SCRIPT]}, {}, env, project, rounds=1)
    yield goal(
        "the wait that the hook adds in the client, if it took 1000 ms", added_wait(home), 50, " ms"
    )


def busy_project(home):
    """A full page of runs, each as long as GitHub's own, and a gh that answers from files."""
    world = World()
    for number in range(100):
        world.open_pull(number + 1, f"branch-{number}")
        padding = {
            f"link_{index}": f"https://api.github.com/{number}/{index:060}" for index in range(140)
        }
        run = world.start(branch=f"branch-{number}", ago=90_000, repository=padding)
        world.advance(
            run, "failure" if number % 5 else "success", ago=600 if number > 96 else 80_000
        )
    page = "repos/acme/app/actions/runs?per_page=50"
    for words in (
        "repo view",
        "pr list --limit 100",
        f"run list --limit 50 --json {RUN_FIELDS}",
        "api --hostname user",
        f"api -i {page}",
    ):
        (home / "-".join(words.split()[:2])).write_text(world.gh(["gh", *words.split()])[1])
    fake_program(home / "bin", "gh", GH)
    git(home, "init", "app")
    git(home / "app", "remote", "add", "origin", world.url)
    return home / "app"


def idle_child(project, env, seconds):
    """Its megabytes at the end, and the processor seconds that it and its programs took."""
    child = subprocess.Popen(
        [SCRIPT, "--band"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
    )
    json.dump(
        {"session": "one", "cwd": str(project), "columns": 115, "rows": 15, "pane_columns": 0},
        child.stdin,
    )
    child.stdin.close()
    time.sleep(seconds)
    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(child.pid)]))
    child.terminate()
    assert "Failed" in child.stdout.read()
    usage = os.wait4(child.pid, 0)[2]
    return kilobytes / 1024, usage.ru_utime + usage.ru_stime


def added_wait(home):
    """From the model's Bash call to its next request, with a slowed hook and with no plugin."""
    subprocess.run(["make", "--silent", ".tools/bin/claude"], cwd=ROOT, check=True)
    slowed = shutil.copytree(ROOT / "plugins/gh-ci-status", home / "slowed")
    fake_program(slowed, "launch", f'if [ "$2" = --hook ]; then touch "{home}/hooked"; sleep 1; fi')
    asked, gaps = [], {(): [], ("--plugin-dir", slowed): []}
    with Model() as model:
        model.script = lambda request: asked.append(time.monotonic()) or follow_prompt(request)
        client = Client(home / "client", model)
        for flags in [*gaps] * 7:
            client.ask(call("Bash", command="echo push"), *flags)
            gaps[flags].append(1000 * (asked[-1] - asked[-2]))
        model.shutdown()
    assert (home / "hooked").exists()
    without, with_hook = map(statistics.median, gaps.values())
    return with_hook - without
