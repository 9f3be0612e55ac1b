"""A sample of what `make bench ONLY=bad_input` tries in full."""

import random

import pytest

from tests.holding_up import inputs
from tests.holding_up.machine import CATASTROPHIC, HOOKS, SAFE, UNKNOWN

BULKY = {
    "cwd",
    "command",
    "last_assistant_message",
    "prompt",
    "questions",
    "args",
    "ids",
    "display_name",
}


def faults(machine, hook, cases):
    return {
        label: fault for label, data in cases if (fault := inputs.fault(machine.run(hook, data)))
    }


@pytest.mark.parametrize("hook", HOOKS)
def test_malformed_wrongly_typed_and_nested(machine, hook):
    event, chance = machine.event(hook), random.Random(hook)
    sample = chance.sample(list(inputs.wrongly_typed(event)), 8) + chance.sample(
        list(inputs.nested(event)), 3
    )
    assert faults(machine, hook, [*inputs.malformed(event), *sample]) == {}
    assert machine.left_running() == {}


@pytest.mark.parametrize("hook", HOOKS)
def test_20_mb(machine, hook):
    event = machine.event(hook)
    paths = [path for path in inputs.fields(event) if path[-1] in BULKY]
    assert faults(machine, hook, inputs.huge(event, paths, ["accents"])) == {}
    assert machine.left_running() == {}


@pytest.mark.parametrize(("hook", "command"), [("guard", SAFE), ("judge", UNKNOWN)])
def test_a_call_that_would_be_approved_is_not_once_it_is_damaged(machine, hook, command):
    event = machine.event(hook, command)
    assert machine.run(hook, event).decision == "allow"
    damaged = [
        data
        for label, data in inputs.wrongly_typed(event)
        if label.startswith(("tool_name", "tool_input"))
    ]
    assert {machine.run(hook, data).decision for data in damaged} == {None}


def test_a_catastrophe_is_blocked_however_much_comes_with_it(machine):
    event = machine.event("guard", tool_input={"command": CATASTROPHIC, "description": ""})
    cases = inputs.huge(event, [("tool_input", "description")])
    assert {machine.run("guard", data).decision for _, data in cases} == {"deny"}
