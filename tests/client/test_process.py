import os

from bellhop.client import process
from tests.support import fake_program


def test_a_client_that_is_only_an_alias_runs_in_a_private_folder(real_programs, home):
    assert process.find() is None
    fake_program(home / ".claude/local", "claude", "pwd; ls -ld . | cut -c1-10; touch litter")
    folder, mode = process.run([], 10).out.split()
    assert (mode, os.path.exists(folder)) == ("drwx------", False)
    assert process.run([], 10, project=str(home)).out.startswith(f"{home}\n")
