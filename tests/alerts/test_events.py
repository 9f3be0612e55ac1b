"""Which events alert, when, and on which channels."""

import json
import shutil

import pytest

from bellhop.alerts import hook
from bellhop.base import config, files, paths, state
from bellhop.client import replies
from bellhop.client.event import Event
from bellhop.notify import causes, ci, listeners, mute
from bellhop.prompts.request import Answer, Request
from bellhop.slack import credential
from tests.support import bellhop, configure, payload

QUESTION = "PermissionRequest.AskUserQuestion.single"
NOTICE, IDLE = "Notification.permission_prompt", "Notification.idle_prompt"
FAILURE = {"hook_event_name": "StopFailure", "last_assistant_message": "API Error: 529"}


@pytest.fixture
def with_slack():
    credential.save(credential.Login(webhook="https://hooks.slack.com/services/T/B/x"))


@pytest.fixture
def answerable(desk):
    """Returns a function that answers the prompt, as the client's session file would show it."""
    desk.report("waiting")
    return lambda: desk.report("busy")


@pytest.mark.parametrize(
    ("name", "changes", "banner"),
    [
        ("PermissionRequest.Bash", {}, ("app needs permission", "Bash: npm test")),
        (QUESTION, {}, ("app has a question", "Which database should we use?")),
        ("PermissionRequest.ExitPlanMode", {}, ("app has a plan to review", "Add a greeting")),
        ("Stop", {}, ("app has finished", "Done.")),
        ("Stop", FAILURE, ("app stopped on an error", "API Error: 529")),
        (IDLE, {}, ("app is waiting for you", "Claude is waiting for your input")),
        (NOTICE, {}, ("app needs permission", "Claude needs your permission")),
        (
            NOTICE,
            {"notification_type": "elicitation_dialog", "message": "Sign in?"},
            ("app has a question", "Sign in?"),
        ),
        (
            "PermissionDenied.Bash",
            {},
            ("Auto mode refused a call in app", 'Bash: python3 -c "print(1)"'),
        ),
    ],
)
def test_each_alert_names_the_project_and_what_is_wanted(desk, name, changes, banner):
    assert desk.send(name, **changes) is None
    assert (desk.banners, desk.spoken, desk.posted) == ([banner], [], [])


def test_fault_15_a_question_alerts_once_and_is_never_allowed(desk):
    printed = [desk.send("PreToolUse.AskUserQuestion"), desk.send(QUESTION)]
    desk.sleep(6)
    printed.append(desk.send(NOTICE))
    assert (desk.headlines, printed) == (["app has a question"], [None] * 3)


def test_the_same_prompt_later_is_a_new_cause(desk):
    for _ in range(2):
        desk.send("PermissionRequest.Bash")
        desk.sleep(60)
    assert len(desk.banners) == 2


def test_reads_asked_together_and_refusals_in_one_turn_alert_once_each(desk):
    for name in "ab":
        desk.send("PermissionRequest.Bash", tool_name="Read", tool_input={"file_path": name})
    for name in "ab":
        desk.send("PermissionDenied.Bash", tool_input={"command": name})
        desk.sleep(60)
    assert desk.headlines == ["app needs permission", "Auto mode refused a call in app"]


@pytest.mark.parametrize("ending", [{}, FAILURE])
def test_idle_does_not_repeat_the_end_of_a_turn(desk, ending):
    desk.work(60, **ending)
    desk.sleep(60)
    desk.send(IDLE)
    assert len(desk.banners) == 1


def test_fault_16_nothing_is_finished_while_background_work_runs(desk):
    desk.leave()
    desk.after(60, lambda: desk.send(IDLE))
    desk.after(100, desk.wake)
    desk.submit()
    desk.send("Stop.background-task")
    assert desk.banners == []
    desk.send("Stop.active")
    assert desk.headlines == ["app has finished"]


def test_a_short_turn_is_quiet_unless_the_user_then_leaves(desk):
    desk.work(3)
    desk.send(IDLE)
    assert desk.banners == []
    desk.leave()
    desk.send(IDLE)
    assert desk.headlines == ["app is waiting for you"]


def test_a_turn_that_another_hook_prolongs_alerts_again_only_after_real_work(desk):
    desk.work(60)
    desk.send("Stop.active")
    assert len(desk.banners) == 1
    desk.sleep(60)
    desk.send("Stop.active")
    assert len(desk.banners) == 2


def test_a_queued_message_cancels_finished(desk):
    desk.after(60.1, desk.submit)
    desk.work(60)
    assert desk.banners == []


@pytest.mark.parametrize(
    ("focused", "at_the_end", "in_all"), [(True, 0, 0), (False, 1, 1), (None, 0, 1)]
)
def test_a_user_who_is_looking_hears_nothing(desk, focused, at_the_end, in_all):
    desk.sit(focused)
    desk.work(60)
    assert len(desk.banners) == at_the_end
    desk.send(IDLE)
    assert len(desk.banners) == in_all


def test_a_prompt_unanswered_for_30_seconds_alerts_a_user_who_seems_to_be_looking(desk):
    desk.sit()
    asked = desk.now
    desk.send(QUESTION)
    assert len(desk.banners) == 1
    assert 30 <= desk.now - asked < 32


def test_a_prompt_alerts_as_soon_as_the_user_turns_away(desk):
    desk.sit()
    asked = desk.now
    desk.after(5, lambda: desk.sit(focused=False))
    desk.send(QUESTION)
    assert len(desk.banners) == 1
    assert desk.now - asked < 7


def test_a_prompt_answered_in_time_never_alerts(desk, answerable):
    desk.sit()
    desk.after(29, answerable)
    desk.send(QUESTION)
    assert desk.banners == []


@pytest.mark.parametrize(("settled", "alerts"), [(True, 0), (False, 1)])
def test_the_judge_is_heard_first(desk, settled, alerts):
    judge = Request(Event(payload("PermissionRequest.Bash", session_id="one")), "judge")
    if settled:
        desk.after(8, lambda: judge.answer(Answer(replies.allow_request(), "Allowed"), "Fine."))
    desk.after(8, judge.__exit__)
    desk.send("PermissionRequest.Bash")
    desk.send(NOTICE)
    assert len(desk.banners) == alerts


def test_a_subagents_prompt_that_a_watching_user_leaves_alerts_with_its_command(desk):
    desk.sit()
    desk.send("PermissionRequest.Bash.subagent")
    assert desk.banners == []
    desk.send(NOTICE)
    assert desk.banners == [("app needs permission", "Bash: touch sub")]


@pytest.mark.parametrize("name", ["PermissionRequest.Bash.subagent", "PermissionDenied.Bash"])
def test_mid_turn_the_desktop_takes_the_banner_so_that_claude_does_not_wait(
    desk, monkeypatch, name
):
    monkeypatch.setenv("TERM_PROGRAM", "ghostty")
    assert desk.send(name) is None
    assert len(desk.banners) == 1


def test_over_ssh_a_subagents_prompt_goes_out_with_the_clients_notification(desk, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    asked = desk.now
    assert (desk.send("PermissionRequest.Bash.subagent"), desk.now) == (None, asked)
    assert "Bash: touch sub" in desk.send(NOTICE)["terminalSequence"]


def test_nothing_under_claude_p(desk, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
    desk.work(60)
    desk.send(QUESTION)
    assert desk.banners == []


def test_a_mute_silences_every_channel_until_it_ends(desk, with_slack):
    configure(voice={"enabled": True})
    assert "muted until" in bellhop("mute", "1h").output
    desk.work(3500)
    assert (desk.banners, desk.spoken, desk.posted) == ([], [], [])
    desk.work(200)
    assert (len(desk.banners), len(desk.spoken), len(desk.posted)) == (1, 1, 1)


@pytest.mark.parametrize("command", [["unmute"], ["mute", "off"]])
def test_a_mute_can_be_ended(command):
    bellhop("mute")
    assert mute.until()
    bellhop(*command)
    assert not mute.until()


@pytest.mark.parametrize(
    ("typed", "seconds"), [("20m", 1200), ("1h30m", 5400), ("1.5 Hours", 5400), ("2d", 172_800)]
)
def test_durations(desk, typed, seconds):
    bellhop("mute", typed)
    assert mute.until() == desk.now + seconds


@pytest.mark.parametrize(
    ("typed", "message"), [("5", "not a duration"), ("", "not a duration"), ("8d", "7 days")]
)
def test_bad_durations(typed, message):
    assert message in str(bellhop("mute", typed).exception)


def test_channels_are_chosen_by_event(desk):
    configure(voice={"enabled": True}, alerts={"question": ["voice"], "plan": []})
    for name in (QUESTION, NOTICE, "PermissionRequest.ExitPlanMode", NOTICE, "Stop"):
        desk.send(name)
    assert (desk.spoken, desk.headlines) == (
        ["app has a question", "app has finished"],
        ["app has finished"],
    )


def test_a_channel_that_fails_does_not_stop_the_next(desk, on_path):
    configure(voice={"enabled": True}, alerts={"banner": "desktop"})
    on_path.remove("notify-send")
    desk.send("Stop")
    assert desk.spoken == ["app has finished"]
    assert "banner: the desktop cannot" in files.read_text(paths.hooks_file("debug.log"))


def test_a_broken_config_is_reported_and_leaves_only_banners(desk, with_slack):
    files.write(config.path(), '{"voice": {"enabled": true},}')
    assert "trailing comma" in desk.work(1)["systemMessage"]
    desk.send(QUESTION)
    assert (len(desk.banners), desk.spoken, desk.posted) == (1, [], [])


@pytest.mark.parametrize("junk", ["{", '{"at": "x", "started": [], "kind": 1, "cause": 5}', None])
def test_corrupt_or_unwritable_state_loses_no_alert(desk, junk):
    configure(voice={"enabled": True})
    for name in (
        mute.STATE,
        causes.STATE,
        listeners.STATE,
        "alerts-turn-one",
        "alerts-request-one",
    ):
        files.write(state.file(name), junk or "")
    if junk is None:
        shutil.rmtree(paths.bellhop_file("state"))
        files.write(paths.bellhop_file("state"), "A file is in the way.")
    for name in ("SessionStart.startup", NOTICE, "Stop"):
        desk.send(name)
    assert desk.spoken == desk.headlines == ["app needs permission", "app has finished"]


def test_a_ci_run_alerts_once_however_many_sessions_see_it(desk):
    ci.ci_finished("app", True, "tests", "run 1")
    assert desk.banners == [], "no session has the plugin yet"
    desk.send("SessionStart.startup")
    for passed, run in ((True, "run 1"), (True, "run 1"), (False, "run 2")):
        ci.ci_finished("app", passed, "tests", run)
    assert desk.banners == [("CI passed for app", "tests"), ("CI failed for app", "tests")]


@pytest.mark.parametrize("presence", ["away", "unknown"])
def test_slack_waits_for_five_minutes_away_and_gets_no_command(desk, with_slack, presence):
    if presence == "away":
        desk.leave()
    asked = desk.now
    desk.send("PermissionRequest.Bash")
    assert 300 <= desk.now - asked < 310
    assert [message["text"] for message in desk.posted] == ["app needs permission"]
    assert "npm" not in json.dumps(desk.posted)


def test_slack_gets_masked_details_on_request(desk, with_slack):
    configure(slack={"details": True})
    desk.send("PermissionRequest.Bash", tool_input={"command": "TOKEN=hunter2 deploy"})
    assert desk.posted[0]["text"] == "app needs permission\nBash: TOKEN=*** deploy"


def test_slack_gets_nothing_once_the_prompt_is_answered(desk, with_slack, answerable):
    desk.after(290, answerable)
    desk.send(QUESTION)
    assert (len(desk.banners), desk.posted) == (1, [])


def test_slack_gets_nothing_that_the_user_came_back_and_saw(desk, with_slack):
    desk.leave()
    desk.after(100, desk.sit)
    desk.after(200, desk.leave)
    desk.send("Stop")
    assert (len(desk.banners), desk.posted) == (1, [])


def test_a_call_typed_by_hand_needs_no_event_name(desk):
    hook.handle(Event({"tool_name": "Bash", "cwd": "/work/shop", "tool_input": {"command": "ls"}}))
    assert desk.banners == [("shop needs permission", "Bash: ls")]


def test_a_prompt_with_no_request_alerts_after_one_that_was_answered_at_once(desk):
    desk.report("waiting", waitingFor="permission prompt")
    desk.after(0.1, lambda: desk.report("busy"))
    desk.send("PermissionRequest.Bash")
    assert desk.banners == []
    desk.report("waiting")
    desk.sleep(6)
    desk.send("Notification.permission_prompt")
    assert desk.headlines == ["app needs permission"]
