"""The reader of sed scripts against GNU sed, whose --sandbox refuses e, r and w."""

import random

import pytest

from bellhop.guard.rulekit.sed_script import only_prints
from tests.guard import sandbox

PIECES = [*"/[]\\;{}\n !^,:#|ab", "s/", "y/", "/a/", "p", "[/]", "[:alpha:]", "//", "g"]
REACHING_OUT = ["w x", "r x", "e", ";w x", ";e ", "\nw x", "/w x", "/e"]


def generated(chance):
    pieces = chance.choices(PIECES, k=chance.randint(1, 7))
    pieces.insert(chance.randint(0, len(pieces)), chance.choice(REACHING_OUT))
    return chance.choice(["", "s/", "y/", "/"]) + "".join(pieces)


@pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")
def test_sed_finds_no_command_that_reaches_out_where_the_reader_finds_none(home):
    chance = random.Random(1)
    plain = sorted(filter(only_prints, {generated(chance) for _ in range(20_000)}))
    calls = [{"argv": ["sed", "--sandbox", "-e", script]} for script in ["w x", *plain]]
    control, *outcomes = sandbox.run_each(home, home, calls)
    refused = [s for s, outcome in zip(plain, outcomes, strict=True) if "sandbox" in outcome.output]
    assert "sandbox" in control.output
    assert len(plain) > 200
    assert refused == []
