"""The client's additional directories count as the project, as the real client records them."""

import pytest

from tests.e2e.model import call
from tests.support import ROOT

pytestmark = pytest.mark.e2e


def test_routine_work_is_approved_in_an_added_directory(client, home):
    other = home / "work/other"
    other.mkdir()
    (other / "Makefile").write_text("test:\n\t@touch ran\n")
    flags = ("--plugin-dir", ROOT / "plugins/smart-permissions", "--permission-mode", "default")
    make = call("Bash", command=f"make -C {other} test")
    client.ask(make, *flags)
    assert not (other / "ran").exists()
    client.ask(make, *flags, "--add-dir", other)
    assert (other / "ran").exists()
