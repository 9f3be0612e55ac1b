import json

import pytest

from bellhop.base.errors import BellhopError
from bellhop.slack_answers import setup
from tests.slack_answers.workspace import BOT, NEEDS, USER


@pytest.fixture
def fresh(world, slack):
    return slack.login._replace(channel="", answers_from="", answers_in="")


def test_the_printed_manifest_has_just_the_scopes_that_are_needed(slack, fresh):
    printed = setup.instructions()
    manifest = json.loads(printed[printed.index("{") : printed.rindex("}") + 1])
    slack.scopes = set(manifest["oauth_config"]["scopes"]["bot"])
    assert slack.scopes == set(NEEDS.values()) - {None}
    assert setup.connect(fresh, f" {USER.lower()}\n") == slack.login
    assert "sent to Slack" in printed and "masked" in printed


@pytest.mark.parametrize("scope", sorted(setup.SCOPES.values()))
def test_a_missing_scope_is_named(slack, fresh, scope):
    slack.scopes.remove(scope)
    with pytest.raises(BellhopError, match=f"lacks the scope {scope}"):
        setup.connect(fresh, USER)


@pytest.mark.parametrize(
    ("change", "member", "complaint"),
    [
        ({"token": "xoxp-mine"}, USER, "bot token"),
        ({"token": "", "webhook": "https://hooks.slack.com/x"}, USER, "bot token"),
        ({}, "@ursula", "member ID looks like"),
        ({}, "U0NOBODY", "no member with that ID"),
        ({}, BOT, "the app's own"),
    ],
)
def test_what_cannot_work_is_refused(fresh, change, member, complaint):
    with pytest.raises(BellhopError, match=complaint):
        setup.connect(fresh._replace(**change), member)
