"""What find and fd would delete reaches the check for losses, and the checkpoint."""

import pytest

from bellhop.base.hazards import Effect


def deletions(assessment):
    hazards = [hazard for call in assessment.calls for hazard in call.hazards]
    return {hazard.names for hazard in hazards if hazard.effect == Effect.DELETE}


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("find src -name '*.bak' -delete", ("*.bak",)),
        ("find src -name a -o -name b -exec rm {} +", ("a", "b")),
        ("find src -iname '*.o' -delete", ("*.[oO]",)),
        ("find src ! -name '*.py' -delete", ()),
        ("find src -delete -name '*.bak'", ()),
        ("find src -name '[^a]*' -delete", ()),
        ("fd -e o . src -x rm", ("*.[oO]",)),
        ("fd '^a|b$' src -X rm", ()),
    ],
)
def test_the_names_that_are_at_risk(weigh, command, names):
    assert deletions(weigh(command)) == {names}


def test_removing_empty_folders_loses_nothing(weigh):
    assessment = weigh("find ~/Documents -type d -delete")
    assert (assessment.label, deletions(assessment)) == ("risky", set())


@pytest.mark.parametrize(
    "command",
    [
        "find ~/Documents -name '*.txt' -delete",
        "find -L ~/Documents -type f -exec rm {} +",
        "fd -e txt . ~/Documents -x rm",
        "fd --search-path ~/Documents -x rm",
        "fd --base-directory ~/Documents -H -x rm",
    ],
)
def test_deleting_what_is_found_elsewhere_is_asked_about(weigh, command):
    assert weigh(command).rule == "lose-files"


@pytest.mark.parametrize("action", ["""sh -c 'rm "$1"' _ {}""", "sh -c 'rm {}'"])
def test_a_deletion_through_a_shell_is_a_question_only_outside_the_project(weigh, action):
    assert weigh(f"find ~/Documents -exec {action} ';'").label == "destructive"
    assert weigh(f"find src -name '*.bak' -exec {action} ';'").label == "risky"
