"""A short run of what `make bench ONLY=stress` does at length."""

from tests.holding_up import load


def test_sessions_at_once_with_hooks_killed_leave_no_harm(machine):
    calls = load.apply(machine, sessions=8, calls=160)
    assert any(call.was_cut_short for call in calls)
    assert (machine.hooks / "permission.log.1").exists()
    assert {
        harm: instances for harm, instances in load.audit(machine, calls).items() if instances
    } == {}
