"""A quick run of the oracle for the tables."""

import pytest

from bellhop.guard.verdict import Verdict
from tests.guard import sandbox, tables_oracle

pytestmark = pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")


def test_what_is_approved_shows_no_secret_and_changes_nothing(home):
    ran, faults = tables_oracle.search(home, seed=1, count=1500)
    assert faults == []
    assert ran > 400


def test_the_oracle_catches_a_guard_that_approves_everything(home, monkeypatch):
    monkeypatch.setattr(tables_oracle, "verdict_on", lambda trial, project: Verdict.READ)
    _, faults = tables_oracle.search(home, seed=1, count=200)
    assert any("shows a mark" in fault for fault in faults)
    assert any(": changes " in fault for fault in faults)
