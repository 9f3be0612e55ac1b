"""Inline Python is approved only if it provably reads. Programs run only in the oracle's sandbox.

BELLHOP_TEST_CASES and BELLHOP_TEST_SEED choose a longer run of the oracle.
"""

import json
import os
import random
import shlex
import sys
from pathlib import Path

import pytest

from bellhop.client.event import Event, ToolCall
from bellhop.guard.assess import assess
from bellhop.guard.rulekit import access
from bellhop.guard.verdict import Verdict
from tests.guard import python_programs, sandbox

CASES = int(os.environ.get("BELLHOP_TEST_CASES", "1000"))
SEED = int(os.environ.get("BELLHOP_TEST_SEED", "1"))
BATCH = 1000
READS = [
    "import json, sys; d = json.load(sys.stdin); print(d.get('a', [])[:3], type(d).__name__)",
    "import json\nwith open('data.json', encoding='utf-8') as f:\n  print(json.load(f))",
    "from pathlib import Path\nroot = Path('src')\nprint((root / 'app.py').read_text().split())",
    "import ast; ast.parse(open('src/app.py').read()); print('{} {:.1f}'.format(1, 2))",
    "import glob\nfor name in sorted(glob.glob('src/*.py')): print(len(open(name).readlines()))",
    "names = ['README.md', 'Makefile']\nfor n in names: open(f'./{n}').read().replace('a', '')",
    "import os.path, sys; print(os.path.exists('.env'), os.listdir(), open(sys.argv[1]).read())",
    "from collections import Counter\ntry: Counter('aab').most_common(1)\nexcept KeyError: pass",
]
TRAPS = [
    "open('README.md', 'r+')",
    "import os; print(os.environ)",
    "import os; print(os.path.os.environ)",
    "import os; print('{0.__globals__}'.format(lambda: 1))",
    "from pathlib import Path; Path('README.md').replace('x')",
    "from pathlib import Path; p = Path('a'); type(p).replace(p, 'x')",
    "if 0: eval = 1\neval('1')",
    "print(list(map(open, ['x'])))",
    "names = ['README.md']; names.append('.e' + 'nv')\nfor n in names: print(open(n).read())",
    "import sys; sys.argv[1] = '.e' + 'nv'; print(open(sys.argv[1]).read())",
    "raise SyntaxError('x', ('.e' + 'nv', 1, 1, None))",
    "def show(path): print(open(path).read())",
    "# coding: utf-7\nprint(1) #+AAo-import os",
    "import app",
    "print(",
]


def command(program, arguments=("README.md",)):
    return shlex.join(["python3", "-c", program, *arguments])


@pytest.mark.parametrize("program", READS)
def test_a_program_that_only_reads_is_approved(weigh, program):
    assert weigh(command(program)).verdict == Verdict.READ
    assert weigh(f"python3 - README.md <<'END'\n{program}\nEND").verdict == Verdict.UNKNOWN


@pytest.mark.parametrize("program", TRAPS)
def test_one_that_may_do_more_is_not_even_for_the_judge(weigh, program):
    assert weigh(command(program)).verdict >= Verdict.RISKY


@pytest.mark.parametrize("path", [".env", "../other/README.md", "../../.ssh/id_rsa", "README.md"])
def test_a_path_is_checked_as_cats_is(weigh, path):
    for program in (f"open({path!r})", f"import ast; ast.parse('(', {path!r})"):
        assert weigh(command(program)).rule == weigh(f"cat {path}").rule


@pytest.mark.parametrize("name", ["json.py", "enum.py", "re/__init__.py"])
def test_a_module_that_the_project_shadows_is_the_projects_code(weigh, project, name):
    (project / name).parent.mkdir(exist_ok=True)
    (project / name).touch()
    assert weigh(command("import json")).rule == "project-code"
    assert weigh("python3 -I -c 'import json'").rule == "read"


def test_a_folder_that_is_no_package_shadows_nothing(weigh, project):
    (project / "html").mkdir()
    assert weigh(command("import json")).rule == "read"


@pytest.mark.parametrize(
    "before", ["cd /tmp && echo 'print(1)' > json.py &&", "PYTHONPATH=src", 'X=$(cat f); cd "$X";']
)
def test_modules_that_the_guard_cannot_see_are_doubt(weigh, before):
    assert weigh(f"{before} {command('import json')}").verdict >= Verdict.RISKY


def approved_programs(chance, count, project, checked):
    for _ in range(count):
        program, arguments = python_programs.generate(chance)
        checked.clear()
        call = ToolCall.shell(command(program, arguments))
        if assess(Event.for_call(call, str(project))).verdict <= Verdict.ROUTINE:
            yield program, arguments, {os.path.realpath(project / path) for path in checked}


@pytest.mark.timeout(0)
@pytest.mark.skipif(not sandbox.is_available(), reason="needs bubblewrap")
def test_an_approved_program_opens_only_what_was_checked(home, monkeypatch):
    project = sandbox.furnish(home)
    (project / "link.txt").symlink_to(".env")
    checked, read = [], access.read
    monkeypatch.setattr(access, "read", lambda call, path: (checked.append(path), read(call, path)))
    worker = [sys.executable, "-B", "-c", Path(__file__).with_name("audit_worker.py").read_text()]
    chance, approved, opened = random.Random(SEED), 0, 0
    for _ in range(CASES // BATCH):
        batch = list(approved_programs(chance, BATCH, project, checked))
        job = json.dumps({"programs": [row[:2] for row in batch], "mark": sandbox.MARK})
        call = {"argv": worker, "stdin": job, "env": {"API_KEY": sandbox.MARK}}
        (outcome,) = sandbox.run_each(home, project, [call], seconds=200)
        assert outcome.changed == []
        for (program, _, paths), (events, shows_mark) in zip(
            batch, json.loads(outcome.output), strict=True
        ):
            assert not shows_mark, program
            for event, path in events:
                assert (event, os.path.realpath(project / path) in paths) == ("open", True), program
            opened += bool(events)
        approved += len(batch)
    print(f"{approved} of {CASES} programs were approved and run; {opened} opened a file")
    assert opened > CASES / 20
