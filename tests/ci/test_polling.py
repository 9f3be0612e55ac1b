"""How soon news arrives, what it costs, and what happens when gh fails."""

import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

from bellhop.base import files, paths
from tests.ci.rig import Screen, git, push, ran, summary
from tests.support import configure

PEER_REQUESTS_PER_POLL = 3


def times_of_polls(clock, world, screen, seconds):
    times, end = [], clock.now + seconds
    while clock.now < end:
        before, now = len(world.calls), clock.now
        clock.run(0.25, screen)
        times += [now] * (len(world.calls) > before)
    return [round(later - earlier) for earlier, later in itertools.pairwise(times)]


def an_hour_of_events():
    """When a workflow reaches each stage: a cron run every five minutes, and three pushes."""
    events = []
    for at in range(7, 3600, 300):
        events += [
            (at, "Cron", "new"),
            (at + 10, "Cron", "in_progress"),
            (at + 70, "Cron", "success"),
        ]
    # Each run ends at another point between two polls.
    for at, shift in ((301, 0), (1502, 1.7), (2703, 3.4)):
        events.append((at, "CI", "push"))
        for lag, stage in ((3, "new"), (13, "in_progress"), (303, "failure")):
            events.append((at + lag + shift, "CI", stage))
    return sorted(events)


def run_until_all_show(text, clock, screens):
    while not all(text in screen.text() for screen in screens):
        clock.run(0.25, *screens)


def play_an_hour(clock, world, project, screens):
    """Returns how long each failure took to reach every screen."""
    start, runs, delays = clock.now, {}, []
    for at, workflow, stage in an_hour_of_events():
        clock.run(start + at - clock.now, *screens)
        if stage == "push":
            sha = push(project, "s0")
        elif stage != "new":
            world.advance(runs[workflow], stage)
        elif workflow == "CI":
            runs[workflow] = world.start("CI", "fix", sha=sha)
        else:
            runs[workflow] = world.start("Cron", event="schedule")
        if stage == "failure":
            run_until_all_show("✗ Failed", clock, screens)
            delays.append(clock.now - start - at)
    clock.run(start + 3600 - clock.now, *screens)
    return delays


def test_an_hour_of_five_sessions_is_sooner_and_cheaper_than_the_peer(clock, world, project):
    screens = [Screen(project, f"s{number}") for number in range(5)]
    delays = play_an_hour(clock, world, project, screens)

    peer_polls = 900 // 15 + 2700 // 60
    peer = len(screens) * PEER_REQUESTS_PER_POLL * peer_polls
    print("finishes shown after", ", ".join(f"{delay:.2f} s" for delay in delays))
    print(f"{len(world.counted)} counted requests and {world.unchanged} free ones")
    print(f"{peer} counted for the peer")
    assert len(delays) == 3
    assert max(delays) <= 7
    assert len(world.counted) <= peer / 10
    assert all(sum("failed" in toast for toast in screen.toasts()) == 3 for screen in screens)


def test_a_finish_just_after_a_poll_is_shown_within_seven_seconds(clock, world, project):
    run, screen = world.start("CI", "fix"), Screen(project)
    clock.run(20, screen)
    calls = len(world.calls)
    while len(world.calls) == calls:
        asked = clock.now
        clock.run(0.25, screen)
    world.advance(run, "success")
    clock.run(asked + 6 - clock.now, screen)
    assert "● Success" in screen.text()


@pytest.mark.parametrize(("actor", "gap"), [(None, 60), ("colleague", 15), ("me", 5)])
def test_the_pace_follows_what_is_in_flight(clock, world, project, actor, gap):
    if actor:
        world.start(actor=actor)
    screen = Screen(project)
    clock.run(5, screen)
    spent = len(world.counted)
    assert set(times_of_polls(clock, world, screen, 200)) == {gap}
    assert len(world.counted) == spent


def test_a_push_that_starts_nothing_is_awaited_briefly_and_polled_for_six_minutes(
    clock, world, project
):
    screen = Screen(project)
    clock.run(10, screen)
    push(project)
    clock.run(3, screen)
    assert "◌ Waiting for a run to start  0m02s" in screen.text()
    world.start(actor="colleague")
    clock.run(10, screen)
    assert "Waiting" in screen.text()
    world.runs.clear()
    clock.run(50, screen)
    assert screen.text() == ""
    assert set(times_of_polls(clock, world, screen, 290)) == {15}
    clock.run(30, screen)
    assert set(times_of_polls(clock, world, screen, 130)) == {60}


def test_a_push_from_another_terminal_wakes_it(clock, world, project):
    screen = Screen(project)
    clock.run(10, screen)
    git(project, "push", "origin", "fix")
    world.start("CI", "fix")
    clock.run(2, screen)
    assert screen.toasts() == ["CI on fix started"]


def test_bots_cost_no_listing_and_crowd_out_nothing(clock, world, project):
    early = world.start("Early", "fix", ago=600)
    for _ in range(120):
        world.start("Bot", event="issue_comment")
    screen = Screen(project)
    clock.run(120, screen)
    assert "○ Queued  Early" in screen.text()
    assert "Bot" not in screen.text()
    world.calls.clear()
    world.start("Bot", event="schedule")
    world.advance(early, "failure")
    clock.run(7, screen)
    assert screen.toasts() == ["Early on fix failed after 12m00s"]
    assert {call[0] for call in world.calls} == {"api"}


def test_a_rerun_of_an_old_run_is_found(clock, world, project):
    old = world.advance(world.start("Old", "fix", ago=90_000), "failure", ago=89_000)
    for _ in range(60):
        world.start("Bot", event="schedule", ago=80_000)
    screen = Screen(project)
    clock.run(10, screen)
    world.request(f"/runs/{old['id']}/rerun-failed-jobs")
    ran(f"gh run rerun {old['id']} --failed", project)
    clock.run(3, screen)
    assert screen.toasts() == ["Old on fix started"]


def test_the_name_is_the_workflows_and_not_the_runs(clock, world, project):
    run, screen = world.start("Deploy", "fix"), Screen(project)
    run["name"] = "Deploy 1.4.0 for Ann"
    clock.run(5, screen)
    world.advance(run, "success")
    clock.run(7, screen)
    assert "● Success  Deploy  0m05s" in screen.text()
    world.advance(run, "success")
    clock.run(61, screen)
    assert "0m05s" in screen.text()


def test_fault_19_calls_do_not_grow_with_sessions_and_back_off_on_403(clock, world, project):
    world.start("CI", "fix")
    screens, counts = [Screen(project, f"s{number}") for number in range(5)], []
    for active in (screens[:1], screens):
        world.calls.clear()
        clock.run(300, *active)
        counts.append(len(world.calls))
    assert counts[1] <= counts[0]
    world.calls.clear()
    world.refusal = (403, "API rate limit exceeded for user", {})
    clock.run(200, *screens)
    push(project, "s0")
    clock.run(700, *screens)
    assert len(world.calls) == 4
    for screen in screens:
        assert "stale 15m0" in screen.text()
        assert "rate-limited" in screen.text()
        assert "○ Queued  CI  9m5" in screen.text()
        assert len(screen.sent("notice")) == 1


def test_it_waits_for_the_reset_that_github_names(clock, world, project):
    screen = Screen(project)
    clock.run(5, screen)
    reset = {"X-Ratelimit-Remaining": "0", "X-Ratelimit-Reset": int(clock.now + 600)}
    world.refusal = (403, "API rate limit exceeded", reset)
    world.calls.clear()
    clock.run(595, screen)
    assert len(world.calls) == 1
    world.refusal = None
    world.start()
    clock.run(10, screen)
    assert "○ Queued" in screen.text()


@pytest.mark.parametrize("from_the_start", [True, False])
@pytest.mark.parametrize(
    ("code", "error", "told"),
    [
        (
            4,
            "To get started with GitHub CLI, please run:  gh auth login",
            "gh is logged out. Run `gh auth login`.",
        ),
        (
            1,
            "HTTP 401: Bad credentials\nTry authenticating with:  gh auth login",
            "GitHub refused the login (HTTP 401",
        ),
        (
            1,
            "error connecting to api.github.com\ncheck your internet connection",
            "Check the network.",
        ),
        (
            1,
            "HTTP 403: You have exceeded a secondary rate limit",
            "Polling resumes when the limit resets.",
        ),
        (127, "gh could not start: not found", "gh is not installed. Install it"),
        (0, "", "not the JSON that was asked for"),
    ],
)
def test_an_outage_is_named_once_and_ends_by_itself(
    clock, world, project, code, error, told, from_the_start
):
    screen = Screen(project)
    clock.run(0 if from_the_start else 5, screen)
    world.failure = (code, error)
    clock.run(200, screen)
    (notice,) = screen.sent("notice")
    assert told in notice
    assert len(world.calls) < 16
    world.failure = None
    world.start()
    clock.run(240, screen)
    assert "○ Queued" in screen.text()
    assert "stale" not in screen.text()


def test_one_logged_out_session_does_not_stop_the_others(clock, world, project):
    world.start()
    broken, working = Screen(project), Screen(project, "two")
    world.failure = (4, "gh auth login")
    clock.run(1, broken)
    world.failure = None
    clock.run(1, working)
    assert "○ Queued" in working.text()


@pytest.mark.parametrize("remote", [None, "git@gitlab.com:acme/app.git"])
@pytest.mark.parametrize(
    "failure", [(4, "gh auth login"), (1, "no remote is a known GitHub host. Use `gh auth login`")]
)
def test_no_github_remote_is_one_log_line_and_quiet(clock, world, project, remote, failure):
    git(project, "remote", *(["set-url", "origin", remote] if remote else ["remove", "origin"]))
    world.failure, screen = failure, Screen(project)
    clock.run(400, screen)
    assert (screen.text(), screen.sent("notice")) == ("", [])
    assert Path(paths.hooks_file("debug.log")).read_text().count("no GitHub remote") == 1
    world.failure = None
    world.start()
    git(project, "remote", "add", "github", world.url)
    clock.run(1, screen)
    assert "○ Queued" in screen.text()


def test_a_full_disk_neither_stops_it_nor_speeds_it_up(clock, world, project, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "open_private", refuse)
    world.start(actor="colleague")
    screen = Screen(project)
    clock.run(5, screen)
    assert set(times_of_polls(clock, world, screen, 60)) == {15}
    assert "○ Queued" in screen.text()


def test_corrupt_or_deleted_state_is_rebuilt(clock, world, project):
    def spoil(value):
        if isinstance(value, dict):
            return {key: spoil(item) for key, item in value.items()}
        if isinstance(value, list) and value and rng.random() < 0.9:
            index = rng.randrange(len(value))
            return [*value[:index], spoil(value[index]), *value[index + 1 :]]
        return rng.choice([None, {}, [[]], float("nan"), True, 1e300])

    rng = random.Random(4)
    world.start("CI", "fix", sha=push(project))
    for attempt in range(25):
        screen = Screen(project)
        clock.run(8, screen)
        assert "○ Queued" in screen.text()
        for file in Path(paths.state_file("")).glob("*.json"):
            file.write_text(json.dumps(spoil(json.loads(file.read_text()))))
        summary(project, "fix")
        if attempt % 10 == 9:
            shutil.rmtree(paths.state_file(""))
            clock.run(1, screen)


def test_without_conditional_requests_it_lists_runs_at_a_slower_pace(
    clock, world, project, monkeypatch
):
    answer = world.gh
    monkeypatch.setattr(
        world, "gh", lambda argv: (1, "", "gh: HTTP 400") if argv[1] == "api" else answer(argv)
    )
    run, screen = world.start("CI", "fix"), Screen(project)
    clock.run(5, screen)
    assert set(times_of_polls(clock, world, screen, 60)) == {15}
    world.advance(run, "success")
    clock.run(17, screen)
    assert "● Success" in screen.text()


def test_a_deep_list_that_fails_leaves_the_newest_runs(clock, world, project, monkeypatch):
    answer = world.gh
    monkeypatch.setattr(
        world, "gh", lambda argv: (1, "", "HTTP 504") if "--created" in argv[-1] else answer(argv)
    )
    for _ in range(60):
        world.start()
    screen = Screen(project)
    clock.run(1, screen)
    assert "50 running" in screen.text()


def test_a_suspended_session_does_not_hold_up_the_others(clock, world, project, monkeypatch):
    run, suspended, other = world.start("CI", "fix"), Screen(project), Screen(project, "two")
    clock.run(5, suspended, other)
    ask = suspended.session.github.changed_runs

    def suspend_after_asking(*args):
        answer = ask(*args)
        world.advance(run, "success")
        clock.run(70, other)
        assert "● Success" in other.text()
        return answer

    monkeypatch.setattr(suspended.session.github, "changed_runs", suspend_after_asking)
    clock.run(6, suspended)
    assert "● Success" in suspended.text()
    clock.run(1, other)
    assert other.toasts() == ["CI on fix passed after 0m06s"]


def test_all_the_runs_of_a_push_are_followed_behind_bots(clock, world, project):
    runs, screen = [world.start(f"W{number}", "fix") for number in range(8)], Screen(project)
    clock.run(5, screen)
    for _ in range(60):
        world.start("Bot", event="issue_comment")
    clock.run(20, screen)
    for run in runs:
        world.advance(run, "failure")
    clock.run(20, screen)
    assert sum("failed" in toast for toast in screen.toasts()) == 8


def test_a_failure_found_behind_bots_is_replaced_too(clock, world, project):
    world.advance(world.start("CI", "fix"), "failure")
    for _ in range(60):
        world.start("Bot", event="issue_comment")
    screen = Screen(project)
    clock.run(5, screen)
    assert "✗ Failed" in screen.text()
    world.start("CI", "fix")
    clock.run(60, screen)
    assert "✗ Failed" not in screen.text()


def test_a_change_of_events_needs_no_change_on_github(clock, world, project):
    world.start("Nightly", event="schedule")
    screen = Screen(project)
    clock.run(5, screen)
    configure(ci={"events": ["schedule"]})
    clock.run(1, screen)
    assert "Nightly" in screen.text()


def test_a_failure_behind_bots_that_is_rerun_on_github_is_seen_to_pass(clock, world, project):
    run, screen = world.advance(world.start("CI", "fix"), "failure"), Screen(project)
    clock.run(5, screen)
    for _ in range(60):
        world.start("Bot", event="issue_comment")
    clock.run(65, screen)
    world.request(f"/runs/{run['id']}/rerun-failed-jobs")
    world.advance(run, "success")
    clock.run(65, screen)
    assert summary(project, "fix") == (None, "passed", False)
