"""What a session shows and says."""

import json
import shutil

import pytest

from bellhop.base import config, files
from bellhop.ci import hook
from bellhop.client.event import Event
from tests.ci.rig import Screen, git, push, ran, summary
from tests.support import configure


def subjects(screen):
    return [line.split()[0] for line in screen.text().splitlines()[1:]]


def test_the_band(clock, world, project):
    world.open_pull(167, "fix")
    world.advance(
        world.start("PR", "fix", "pull_request", ago=35, display_title="chore(ci): smoke-test PR"),
        "in_progress",
    )
    world.advance(world.start("Deploy", ago=145, display_title="Release 1.4.0"), "success", ago=10)
    screen = Screen(project)
    clock.run(1, screen)
    assert screen.text() == (
        "⚙ acme/app · Actions · 1 running · 1 finished\n"
        "#167  ◐ Running  PR      0m37s  chore(ci): smoke-test PR\n"
        "main  ● Success  Deploy  2m15s  Release 1.4.0"
    )
    assert screen.toasts() == []


def test_links_and_requests_go_to_an_enterprise_host(clock, world, project):
    world.url = "https://git.example.com/acme/app"
    world.open_pull(167, "fix")
    run, screen = world.start("CI", "fix"), Screen(project)
    clock.run(1, screen)
    drawn = json.dumps(screen.session.drawn)
    assert f'"{world.url}/pull/167"' in drawn
    assert f'"{world.url}/actions/runs/{run["id"]}"' in drawn
    assert "github.com" not in drawn
    assert all("git.example.com" in " ".join(call) for call in world.calls[1:])


def test_your_branch_comes_first_and_the_rest_are_counted(clock, world, project):
    world.advance(world.start(branch="fix"), "success")
    world.advance(world.start(branch="failed"), "failure")
    world.start(branch="running")
    for number in range(5):
        world.advance(world.start(branch=f"b{number}"), "success")
    screen = Screen(project)
    clock.run(1, screen)
    assert subjects(screen) == ["fix", "running", "failed", "b4", "b3", "b2", "…"]
    screen.change(rows=4)
    clock.run(1, screen)
    assert screen.text().splitlines()[3:] == ["… 6 more"]


def test_how_long_runs_stay(clock, world, project):
    for branch, outcome in (("passed", "success"), ("replaced", "failure"), ("failed", "failure")):
        world.advance(world.start(branch=branch), outcome)
    screen = Screen(project)
    for seconds, expected in (
        (290, ["failed", "replaced", "passed"]),
        (20, ["failed", "replaced"]),
    ):
        clock.run(seconds, screen)
        assert subjects(screen) == expected
    world.advance(world.start(branch="replaced"), "success")
    for seconds, expected in ((310, ["failed"]), (1170, ["failed"]), (20, [])):
        clock.now += seconds
        clock.run(0.25, screen)
        assert subjects(screen) == expected


@pytest.mark.parametrize(
    ("outcome", "toast"),
    [
        ("success", "CI on fix passed after 0m20s"),
        ("failure", "CI on fix failed after 0m20s"),
        ("timed_out", "CI on fix timed out after 0m20s"),
        ("action_required", "CI on fix needs approval"),
        ("waiting", "CI on fix needs approval"),
        ("queued", "CI on fix started"),
        ("cancelled", None),
    ],
)
def test_a_run_first_seen_in_any_state_raises_its_toast_once(clock, world, project, outcome, toast):
    screen = Screen(project)
    clock.run(30, screen)
    world.advance(world.start("CI", "fix", ago=20), outcome)
    clock.run(120, screen)
    assert screen.toasts() == ([toast] if toast else [])


@pytest.mark.parametrize(
    ("whose", "expected"),
    [("mine", {"Branch", "Push"}), ("all", {"Branch", "Push", "Other", "Fork"}), ("none", set())],
)
def test_whose_runs_raise_toasts(clock, world, project, whose, expected):
    configure(ci={"toasts": whose})
    screen = Screen(project)
    clock.run(5, screen)
    world.start("Branch", "fix", actor="colleague")
    world.start("Push", "other")
    world.start("Other", "other", actor="colleague")
    world.start("Fork", "fix", "pull_request", actor="stranger", fork="stranger/app")
    clock.run(60, screen)
    assert {toast.split()[0] for toast in screen.toasts()} == expected


def test_passes_share_a_toast_and_only_your_runs_alert(clock, world, project, alerts):
    runs = [world.start(name, "fix") for name in "ABC"] + [world.start("D", actor="colleague")]
    screen = Screen(project)
    clock.run(10, screen)
    for run, outcome in zip(runs, ("failure", "success", "success", "failure"), strict=True):
        world.advance(run, outcome)
    clock.run(10, screen)
    assert screen.toasts() == ["2 runs passed", "A on fix failed after 0m10s"]
    assert len(alerts) == 3
    assert ("app", False, "A on fix", f"{world.url}/9001-1") in alerts


def test_fault_20_only_your_forks_pull_request_is_yours(clock, world, project):
    git(project, "switch", "-c", "main")
    world.open_pull(1, "main", "a" * 40, fork="me/app")
    world.open_pull(2, "main", "b" * 40, fork="stranger/app")
    world.start("Mine", "main", "pull_request", sha="a" * 40, fork="me/app")
    screen = Screen(project)
    clock.run(1, screen)
    assert subjects(screen) == ["#1"]
    assert summary(project, "main") == (1, "running", False)
    world.advance(
        world.start("Theirs", "main", "pull_request", "stranger", "b" * 40, "stranger/app"),
        "failure",
    )
    clock.run(10, screen)
    assert subjects(screen) == ["#1", "#2"]
    assert screen.toasts() == []
    assert summary(project, "main")[1] == "running"


@pytest.mark.parametrize(
    ("pull", "run", "expected"),
    [
        ({"branch": "old", "state": "MERGED", "sha": "a"}, {"branch": "old"}, "old"),
        ({"branch": "old", "state": "MERGED"}, {"branch": "old"}, "#7"),
        ({"branch": "next", "sha": "a"}, {"branch": "next"}, "#7"),
        ({"branch": "main"}, {"branch": "main"}, "main"),
        ({"branch": "main"}, {"branch": "main", "event": "pull_request"}, "#7"),
        ({"branch": "next", "fork": "stranger/app"}, {"branch": "next"}, "next"),
        ({"branch": "next"}, {"branch": "next", "fork": "stranger/app"}, "next"),
        ({"branch": "next"}, {"branch": "refs/pull/12/head"}, "#12"),
        (
            {"branch": "next"},
            {"branch": "gh-readonly-queue/main/pr-13-abc", "event": "merge_group"},
            "#13",
        ),
    ],
)
def test_which_pull_request_a_run_gets(clock, world, project, pull, run, expected):
    world.open_pull(7, **pull)
    world.start(**run)
    screen = Screen(project)
    clock.run(1, screen)
    assert subjects(screen) == [expected]


def test_the_status_line_follows_the_branch(clock, world, project):
    for number in range(101):
        world.open_pull(number + 1, f"other{number}" if number else "fix")
    world.advance(world.start("Lint", "fix", sha="a"), "failure")
    world.advance(world.start("CI", "fix"), "success")
    screen = Screen(project)
    clock.run(1, screen)
    assert summary(project, "fix") == (1, "passed", False)
    git(project, "switch", "-c", "new")
    clock.run(1, screen)
    assert summary(project, "fix") is None
    clock.now += 200
    assert summary(project, "new") == (None, "", True)


def test_it_follows_the_directory_and_a_push_elsewhere(clock, world, project, home):
    run, screen = world.start("CI", "fix"), Screen(home)
    clock.run(30, screen)
    assert screen.text() == ""
    ran("git -C app push", home)
    clock.run(500, screen)
    world.advance(run, "success")
    clock.run(10, screen)
    assert screen.toasts() == ["CI on fix passed after 8m50s"]
    clock.run(300, screen)
    world.start()
    clock.run(70, screen)
    assert screen.text() == ""
    screen.change(cwd=str(project))
    clock.run(1, screen)
    assert subjects(screen) == ["main"]
    shutil.rmtree(project)
    clock.run(1, screen)
    assert screen.text() == ""


def test_the_pane_has_old_runs_and_their_failed_steps(clock, world, project):
    world.advance(world.start("CI", "fix", ago=9000), "failure", ago=8900)
    screen = Screen(project)
    clock.run(5, screen)
    screen.change(pane_columns=80)
    world.failure = (1, "HTTP 502")
    clock.run(5, screen)
    assert "No jobs: GitHub is unreachable" in screen.text("pane")
    world.failure = None
    for columns in (0, 80):
        screen.change(pane_columns=columns)
        clock.run(5, screen)
    assert screen.text("pane").splitlines()[1:] == [
        "fix  ✗ Failed  CI  1m40s  Fix the parser",
        "  ✗ test › Run pytest",
        "  /gh-ci-fix 9001 · /gh-ci-rerun 9001",
    ]
    assert sum(call[:2] == ["run", "view"] for call in world.calls) == 2


@pytest.mark.parametrize(
    ("settings", "pusher", "wakes"),
    [({}, "one", 0), ({"wake_claude": True}, "two", 0), ({"wake_claude": True}, "one", 2)],
)
def test_claude_is_woken_only_for_its_own_pushes_and_twice_per_branch(
    clock, world, project, settings, pusher, wakes
):
    configure(ci=settings)
    fixes = []
    for _ in range(4):
        screen, sha = Screen(project), push(project, pusher)  # A new child each time.
        clock.run(5, screen)
        for workflow in ("Tests", "Lint"):
            world.advance(world.start(workflow, "fix", sha=sha), "failure")
        clock.run(20, screen)
        fixes += screen.sent("fix")
    assert len(fixes) == wakes


def test_a_broken_config_is_named_once_and_the_band_goes_on(clock, world, project):
    files.write(config.path(), '{"ci": {"max_row": 3}}')
    world.start()
    screen = Screen(project)
    clock.run(5, screen)
    (notice,) = screen.sent("notice")
    assert 'Did you mean "ci.max_rows"?' in notice
    assert subjects(screen) == ["main"]


def test_claude_is_woken_when_the_pushing_command_outlasts_the_run(clock, world, project):
    configure(ci={"wake_claude": True})
    screen = Screen(project)
    git(project, "push", "origin", "fix")
    world.advance(world.start("CI", "fix", sha=world.head), "failure")
    clock.run(20, screen)
    event = {
        "tool_name": "Bash",
        "tool_input": {"command": "git push && sleep 20"},
        "duration_ms": 21_000,
    }
    hook.handle(Event(event | {"session_id": "one", "cwd": str(project)}))
    clock.run(20, screen)
    assert screen.sent("fix") == [{"cwd": str(project), "args": "9001"}]


def test_a_strangers_run_on_your_commit_does_not_wake_claude(clock, world, project):
    configure(ci={"wake_claude": True})
    screen, sha = Screen(project), push(project)
    world.advance(world.start("Preview", "fix", "workflow_run", "stranger", sha), "failure")
    clock.run(10, screen)
    assert screen.sent("fix") == []
    world.advance(world.start("Deploy", "fix", "workflow_run", "me", sha), "failure")
    clock.run(10, screen)
    assert screen.sent("fix") == [{"cwd": str(project), "args": "9002"}]


def test_fault_20_a_strangers_main_behind_bots_is_not_yours(clock, world, project):
    git(project, "switch", "-c", "main")
    world.advance(
        world.start("Theirs", "main", "pull_request", "stranger", fork="stranger/app"), "failure"
    )
    for _ in range(60):
        world.start("Bot", event="schedule")
    screen = Screen(project)
    clock.run(1, screen)
    assert "Theirs" in screen.text()
    assert summary(project, "main")[1] == ""


def test_after_a_long_sleep_only_recent_runs_are_news(clock, world, project, alerts):
    screen = Screen(project)
    clock.run(5, screen)
    clock.now += 8 * 3600
    world.advance(world.start("Night", "fix", ago=4000), "failure", ago=3900)
    world.advance(world.start("Morning", "fix", ago=400), "failure", ago=300)
    clock.run(5, screen)
    assert (screen.toasts(), len(alerts)) == (["Morning on fix failed after 1m40s"], 1)


@pytest.mark.parametrize(
    ("outcomes", "result"),
    [
        ("success cancelled", "cancelled"),
        ("cancelled", "cancelled"),
        ("success stale", "cancelled"),
        ("success brand_new", "cancelled"),
        ("failure cancelled", "failed"),
        ("queued cancelled", "running"),
        ("success skipped neutral", "passed"),
        ("skipped", ""),
    ],
)
def test_fault_28_a_commit_has_passed_only_if_all_its_runs_ended_well(
    clock, world, project, outcomes, result
):
    for outcome in outcomes.split():
        world.advance(world.start(f"Ends as {outcome}", "fix"), outcome)
    clock.run(1, Screen(project))
    assert summary(project, "fix") == (None, result, False)


def test_fault_28_a_cancelled_run_that_was_replaced_does_not_count(clock, world, project):
    for outcome in ("cancelled", "success"):
        world.advance(world.start("Tests", "fix"), outcome)
    clock.run(1, Screen(project))
    assert summary(project, "fix") == (None, "passed", False)


def test_fault_28_in_a_busy_repository_a_failure_is_not_forgotten_before_the_pass(
    clock, world, project
):
    world.advance(world.start("Lint", "fix"), "failure")
    tests, screen = world.start("Tests", "fix"), Screen(project)
    for batch in range(3):
        clock.run(10, screen)
        for number in range(40):
            other = world.start(actor="colleague", sha=f"{batch}-{number}")
            world.advance(other, "success")
        if batch == 1:
            clock.run(10, screen)
            world.advance(tests, "success")
            clock.run(10, screen)
    clock.run(65, screen)
    assert summary(project, "fix") == (None, "failed", False)


def track(project, ref, remote="origin"):
    git(project, "config", "branch.fix.remote", remote)
    git(project, "config", "branch.fix.merge", ref)


def test_fault_29_a_renamed_branch_keeps_its_pull_request_and_runs(clock, world, project):
    git(project, "push", "-u", "origin", "fix")
    world.open_pull(7, "fix")
    world.open_pull(8, "my-fix")  # A colleague's.
    run, screen = world.start("CI", "fix", actor="colleague"), Screen(project)
    clock.run(5, screen)
    git(project, "branch", "-m", "my-fix")
    world.advance(run, "failure")
    clock.run(10, screen)
    assert summary(project, "my-fix") == (7, "failed", False)
    assert screen.toasts() == ["CI on #7 failed after 0m05s"]


def test_fault_29_a_push_to_the_tracked_branch_from_another_terminal_is_seen(clock, world, project):
    track(project, "refs/heads/topic")
    screen = Screen(project)
    clock.run(10, screen)
    git(project, "push", "origin", "HEAD:topic")
    world.start("CI", "topic", actor="colleague")
    clock.run(2, screen)
    assert screen.toasts() == ["CI on topic started"]


def test_fault_29_a_pull_request_checked_out_under_another_name(clock, world, project):
    track(project, "refs/pull/7/head")
    world.open_pull(7, "topic", world.head, fork="ann/app")
    world.start("CI", "topic", "pull_request", "ann", world.head, "ann/app")
    clock.run(1, Screen(project))
    assert summary(project, "fix") == (7, "running", False)


@pytest.mark.parametrize(
    ("base", "remote", "is_pushed"),
    [
        ("main", "origin", False),
        ("develop", "origin", False),
        ("release/2", "origin", False),
        ("topic", ".", False),
        ("topic", "origin", True),
    ],
)
def test_fault_29_the_branch_that_yours_started_from_is_not_yours(
    clock, world, project, base, remote, is_pushed
):
    track(project, f"refs/heads/{base}", remote)
    if is_pushed:
        git(project, "push", "origin", "fix")
    world.open_pull(7, base)
    world.advance(world.start("CI", base, actor="colleague"), "failure")
    clock.run(1, Screen(project))
    assert summary(project, "fix") == (None, "", False)
