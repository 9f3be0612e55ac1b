"""A runtime in which the longest time limits run out sooner, so that a test need not wait.

It hurries only the CI hook and the process that delivers alerts. The client gives the first ten
minutes, and never waits for the second. The other hooks keep their real limits.
"""

import shutil
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support import ROOT

SPEED = 10
START_UP = f"""
import sys

if any(word == "-m" or word.endswith("/ci-status") for word in sys.orig_argv):
    from bellhop.base import git, programs

    run, finish = programs.run, git.GitProcess.finish
    programs.run = lambda argv, timeout, **more: run(argv, timeout / {SPEED}, **more)
    git.GitProcess.finish = lambda self, seconds: finish(self, seconds / {SPEED})
"""


def make_launcher(root):
    """Builds the runtime in `root`, over this checkout's code. Returns a plugin's `launch`."""
    venv.create(root / ".venv", symlinks=True)
    packages = sysconfig.get_path("purelib")
    own = root / ".venv" / Path(packages).relative_to(sys.prefix)
    (own / "hurry.py").write_text(START_UP)
    (own / "hurry.pth").write_text(f"import site; site.addsitedir({packages!r}); import hurry\n")
    (root / "bin").symlink_to(ROOT / "bin")
    (root / "plugins/alerts").mkdir(parents=True)
    return shutil.copy(ROOT / "plugins/launch", root / "plugins/alerts")
