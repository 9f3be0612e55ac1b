"""The GitHub workflow, as far as it can be checked without GitHub."""

import os
import re
import subprocess
import textwrap

import pytest

from tests.e2e.client import TOOLS
from tests.support import ROOT, fake_program

pytestmark = pytest.mark.e2e

WORKFLOW = ROOT / ".github/workflows/tests.yml"


def test_actionlint_finds_nothing():
    done = subprocess.run([TOOLS / "actionlint", WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("code", [0, 1])
def test_the_compile_step_reaches_each_script_and_stops_at_a_failure(home, code):
    step = textwrap.dedent(
        re.search(r"Compile the JXA.*?run: \|\n(.*)", WORKFLOW.read_text(), re.DOTALL)[1]
    )
    fake_program(home / "bin", "osacompile", f'echo "$@"; exit {code}')
    env = os.environ | {"PATH": f"{home}/bin:/usr/bin:/bin", "RUNNER_TEMP": str(home)}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert done.returncode == code
    scripts = sorted(str(script.relative_to(ROOT)) for script in ROOT.glob("lib/**/*.js"))
    assert [line.split()[-1] for line in done.stdout.splitlines()] == (
        scripts[:1] if code else scripts
    )
