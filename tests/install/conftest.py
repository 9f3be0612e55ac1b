import pytest

from bellhop.client import process


@pytest.fixture
def no_client(real_programs, monkeypatch):
    """Programs really run, and `claude` is not among them."""
    monkeypatch.setattr(process, "find", lambda: None)
