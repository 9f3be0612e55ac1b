"""Every hook under a 1 GB memory cap, with each field of its event in turn wrongly typed, deeply nested and 20 MB."""

from itertools import chain

from tests.bench.timing import goal
from tests.holding_up import inputs
from tests.holding_up.machine import HOOKS, set_up


def measure(home):
    faults, runs, slowest = 0, 0, (0, "")
    with set_up(home) as machine:
        for hook in HOOKS:
            event = machine.event(hook)
            kinds = (inputs.malformed, inputs.wrongly_typed, inputs.nested, inputs.huge)
            for label, data in chain.from_iterable(kind(event) for kind in kinds):
                run = machine.run(hook, data)
                runs, slowest = runs + 1, max(slowest, (run.elapsed, f"{hook}, {label}"))
                if fault := inputs.fault(run):
                    faults += 1
                    print(f"   {hook}, {label}: {fault}", flush=True)
        yield goal(f"faults in {runs:,} runs", faults, 0)
        yield goal(f"the slowest run ({slowest[1]})", slowest[0], 2, " s")
        yield goal("processes left", len(machine.left_running()), 0)
