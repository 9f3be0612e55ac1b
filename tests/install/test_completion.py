import os
import subprocess

import pytest

from tests.support import ROOT, fake_program

# Asks for the script as `bellhop --show-completion` does, without having to guess the shell.
BASH = """eval "$(_BELLHOP_COMPLETE=source_bash bellhop)"
COMP_WORDS=(bellhop "$@") COMP_CWORD=$#
_bellhop_completion bellhop
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (["doc"], "doctor"),
        (["install", "--dr"], "--dry-run"),
        (["install", "--only", "s"], "smart-permissions statusline"),
        (["log", "--verdict", "a"], "allow ask"),
    ],
)
def test_bash_completes_verbs_options_and_values(home, typed, offered):
    fake_program(home / "bin", "bellhop", 'exec "$CHECKOUT/bin/bellhop" "$@"')
    env = os.environ | {"PATH": f"{home}/bin:/usr/bin:/bin", "CHECKOUT": str(ROOT)}
    done = subprocess.run(
        ["bash", "-c", BASH, "bash", *typed], env=env, capture_output=True, text=True
    )
    assert done.stdout.strip() == offered, done.stderr
