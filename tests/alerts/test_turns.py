"""How long a turn took, and what its background work holds back."""

import json
from datetime import UTC, datetime

from bellhop.prompts import away
from bellhop.sessions import endings

IDLE = "Notification.idle_prompt"
SERVER = {"id": "b1", "type": "shell", "status": "running"}
SUBAGENT = {"id": "a1", "type": "subagent", "status": "running"}
TEAMMATE = {"type": "teammate", "status": "running"}


def test_a_dev_server_holds_its_own_turn_for_two_minutes_and_no_later_one(desk):
    started = desk.now
    desk.work(1, background_tasks=[SERVER])
    assert desk.headlines == ["app has finished"]
    assert 121 <= desk.now - started < 123
    desk.send(IDLE)
    started = desk.now
    desk.work(60, background_tasks=[SERVER])
    assert len(desk.banners) == 2 and desk.now - started < 62


def test_a_teammate_from_an_earlier_turn_holds_nothing_even_with_no_word_from_the_client(desk):
    desk.send("Stop", background_tasks=[TEAMMATE])
    started = desk.now
    desk.send("Stop", background_tasks=[TEAMMATE])
    assert len(desk.banners) == 2 and desk.now - started < 2


def test_subagents_that_report_one_by_one_finish_once(desk):
    other = SUBAGENT | {"id": "a2"}
    desk.after(30, desk.wake)
    desk.work(1, background_tasks=[SUBAGENT, other])
    desk.after(30, desk.wake)
    desk.send("Stop", background_tasks=[other])
    assert desk.banners == []
    desk.send("Stop", last_assistant_message="Both are in.")
    assert desk.banners == [("app has finished", "Both are in.")]


def test_work_that_outlasts_the_hold_alerts_again_when_it_reports(desk):
    desk.work(1, background_tasks=[SERVER, SUBAGENT])
    desk.sleep(600)
    desk.wake()
    desk.send("Stop", background_tasks=[SERVER], last_assistant_message="The report.")
    assert [detail for _, detail in desk.banners] == ["Done.", "The report."]


def test_a_brief_wake_up_is_a_short_turn(desk):
    desk.work(60, background_tasks=[SERVER])
    for _ in range(3):
        desk.sleep(300)
        desk.wake()
        desk.sleep(2)
        desk.send("Stop", background_tasks=[SERVER])
    assert len(desk.banners) == 1


def test_with_no_record_from_the_client_the_transcript_times_the_turn(desk, home):
    typed = {
        "type": "user",
        "origin": {"kind": "human"},
        "message": {"content": "Hello"},
        "timestamp": datetime.fromtimestamp(desk.now, UTC).isoformat(),
    }
    (home / "transcript").write_text(json.dumps(typed, separators=(",", ":")) + "\n")
    desk.sleep(3)
    desk.send("Stop", transcript_path=str(home / "transcript"))
    assert desk.banners == []


def test_an_interrupted_turn_alerts_only_a_user_who_has_left(desk):
    desk.work(60)
    desk.submit()
    desk.send(IDLE)
    assert len(desk.banners) == 1
    desk.leave()
    desk.send(IDLE)
    assert desk.headlines == ["app has finished", "app is waiting for you"]


def test_under_away_even_a_short_turn_is_kept_for_back(desk):
    away.begin(away.Away(desk.now))
    desk.work(1, last_assistant_message="Set TOKEN=hunter2\nand stopped.")
    (ending,) = endings.since(0)
    assert ending[:4] == ("one", "app", "finished", "Set TOKEN=*** and stopped.")
    desk.send("Stop", hook_event_name="StopFailure", last_assistant_message="API Error: 529")
    assert [each.kind for each in endings.since(0)] == ["failed"]
    assert endings.since(desk.now + 1) == []
