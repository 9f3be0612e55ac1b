import pytest

from bellhop.install import client


@pytest.fixture
def no_client(real_programs, monkeypatch):
    """Programs really run, and `claude` is not among them."""
    monkeypatch.setattr(client, "is_present", lambda: False)
