"""Twenty sessions make 10,000 hook calls, and a fifth of the hooks are killed at some point."""

import time

from tests.bench.timing import goal
from tests.holding_up import load
from tests.holding_up.machine import set_up


def measure(home):
    with set_up(home) as machine:
        started = time.monotonic()
        calls = load.apply(machine, sessions=20, calls=10_000)
        seconds = time.monotonic() - started
        killed = sum(call.was_cut_short for call in calls)
        rotations = len(list(machine.hooks.glob("permission.log.*")))
        print(f"   {len(calls):,} calls in {seconds:.0f} s, {killed:,} killed, {rotations} rotated")
        for harm, instances in load.audit(machine, calls).items():
            yield goal(harm, len(instances), 0)
            for instance in instances[:5]:
                print(f"   {instance}"[:500])
