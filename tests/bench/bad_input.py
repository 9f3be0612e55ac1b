"""Every hook in 1 GB of memory, with each field in turn wrongly typed, deeply nested and 20 MB."""

from itertools import chain

from tests.bench.timing import goal
from tests.holding_up import inputs
from tests.holding_up.machine import HOOKS, set_up


def measure(home):
    for hook in HOOKS:
        with set_up(home / hook) as machine:
            event, faults, times = machine.event(hook), 0, []
            kinds = (inputs.malformed, inputs.wrongly_typed, inputs.nested, inputs.huge)
            for label, data in chain.from_iterable(kind(event) for kind in kinds):
                run = machine.run(hook, data)
                times.append((run.elapsed, label))
                if fault := inputs.fault(run):
                    faults += 1
                    print(f"   {label}: {fault}", flush=True)
            yield goal(f"{hook}, faults in {len(times)} runs", faults, 0)
            yield goal(f"{hook}, the slowest run ({max(times)[1]})", max(times)[0], 2, " s")
            yield goal(f"{hook}, processes left", len(machine.left_running()), 0)
            for error in sorted(set(machine.errors())):
                print(f"   debug.log has {error}")
