"""When the guard accounts for a text, real bash and zsh run and write only what it saw.

Set BELLHOP_TEST_CASES and BELLHOP_TEST_SEED for a longer run.
"""

import contextlib
import os
import random
import re
import shutil
import signal
import subprocess
from fnmatch import fnmatchcase

import pytest

from bellhop.guard.interpreter.start import new_context
from bellhop.guard.paths.places import Places
from bellhop.guard.policy.policy import Policy
from bellhop.shell import values
from tests.shell import generate

CASES = int(os.environ.get("BELLHOP_TEST_CASES", "400"))
SEED = int(os.environ.get("BELLHOP_TEST_SEED", "1"))
# PATH leads nowhere, so each command lands in a handler that records its folder and arguments.
RECORD = """() { printf '%s\\0' "$PWD" "$@" >> "$RECORDS/$(echo $RANDOM$BASHPID$sysparams[pid])"
[[ $1 != zqfail ]]; }"""
SHELLS = {
    "bash": (["--norc", "-c"], f"command_not_found_handle{RECORD}"),
    "zsh": (
        ["-f", "-c"],
        f"zmodload zsh/system; NULLCMD=:; READNULLCMD=:; command_not_found_handler{RECORD}",
    ),
}
WILDCARDS = str.maketrans({values.UNKNOWN: "*", values.NUMBER: "*", "[": "[[]"})


def calls_seen(text, folder):
    """None unless the guard accounts for all of the text."""
    context = new_context(Places(str(folder)), Policy())
    context.follow(text, str(folder))
    rules = {finding.rule for call in context.calls for finding in call.findings}
    return None if context.doubts or rules & {"unaccounted", "steering-variable"} else context.calls


def run(shell, text, folder, records):
    for place in (folder, records):
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir()
    (folder / "sub").mkdir()
    flags, prelude = SHELLS[os.path.basename(shell)]
    env = {
        "PATH": str(records / "none"),
        "HOME": os.environ["HOME"],
        "RECORDS": str(records),
        "LANG": "C.UTF-8",
    }
    argv = [shell, *flags, f'{prelude}; eval "$TEXT"']
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        argv, cwd=folder, env=env | {"TEXT": text}, start_new_session=True, **pipes
    ) as process:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=2)
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    ran = [
        file.read_bytes().decode(errors="replace").split("\0")[:-1] for file in records.iterdir()
    ]
    written = [str(path) for path in folder.rglob("*") if path.is_file()]
    shutil.rmtree(folder)
    (folder / "sub").mkdir(parents=True)
    return [words for words in ran if words], written


def fits(seen, actual):
    """An unknown value stands for any words or none, and an unmatched pattern for any name."""
    joined = re.sub(f"\0?{values.UNKNOWN}\0?", values.UNKNOWN, "\0".join(seen))
    return fnmatchcase(
        "\0".join(actual).replace("/proc/self/fd/", "/dev/fd/"), joined.translate(WILDCARDS)
    )


def fits_but_for_new_files(seen, actual, text, written):
    """The guard matches a pattern before the command runs, and so misses the files it makes."""
    new = {os.path.basename(path) for path in written}
    older = [
        [word for word in words if word not in new and not re.search(r"[*?[]", word)]
        for words in (seen, actual)
    ]
    return fits(seen, actual) or (new and re.search(r"[*?[]", text) and fits(*older))


def not_foreseen(text, calls, ran, written):
    """The commands that ran, and the files that were written, which the guard did not see."""
    programs, targets = [], []
    for call in calls:
        if call.is_program:
            programs.append([call.cwd, *call.argv])
        elif call.argv[1:]:
            targets.append(os.path.join(call.cwd, call.argv[1]))
    unseen = [path for path in written if not any(fits([target], [path]) for target in targets)]
    for words in ran:
        if not any(fits_but_for_new_files(seen, words, text, written) for seen in programs):
            unseen.append(words)
    return unseen


@pytest.mark.timeout(300 + CASES / 10)
@pytest.mark.parametrize("name", SHELLS)
def test_the_shell_does_only_what_the_guard_saw(name, tmp_path):
    shell = shutil.which(name)
    if not shell or (
        name == "bash" and subprocess.run([shell, "-c", "((BASH_VERSINFO > 3))"]).returncode
    ):
        pytest.skip(f"needs {name}, with a handler for commands that are not found")
    folder, records = tmp_path.resolve() / "deep/down/project", tmp_path / "records"
    (folder / "sub").mkdir(parents=True)
    rng, accounted, commands, surprises = random.Random(SEED), 0, 0, []
    for text in (generate.text(rng) for _ in range(CASES)):
        assert "/" not in text
        if (calls := calls_seen(text, folder)) is None:
            continue
        ran, written = run(shell, text, folder, records)
        accounted, commands = accounted + 1, commands + len(ran)
        for unseen in not_foreseen(text, calls, ran, written)[:1]:
            surprises.append((text, str(unseen).replace(str(folder), ".")))
    print(f"{name}: {CASES} texts, {accounted} accounted for, {commands} commands run")
    assert not surprises, "\n".join(
        map(repr, sorted(surprises, key=lambda pair: len(pair[0]))[:25])
    )
    assert accounted > CASES / 5
    assert commands > accounted / 2
