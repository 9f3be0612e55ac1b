"""Checks of Bellhop's own files."""

import os
import tempfile
from contextlib import closing
from datetime import datetime

import bellhop
from bellhop.base import config, paths, text
from bellhop.base.errors import BellhopError
from bellhop.client import decisions
from bellhop.client.event import Event
from bellhop.doctor.diagnosis import Diagnosis
from bellhop.guard.policy.policy import Policy
from bellhop.history import entries
from bellhop.history.reader import Reader
from bellhop.install import command, runtime, samples


def project() -> str:
    """The folder in which the doctor was asked."""
    return Event({}).project_dir


def check_runtime() -> Diagnosis:
    if not runtime.link().exists():
        return Diagnosis("fail", f"there is none at {runtime.link()}", runtime.REINSTALL)
    if not runtime.is_whole(runtime.link().resolve()):
        return Diagnosis(
            "fail", "its files have changed, or its Python has gone", runtime.REINSTALL
        )
    if not runtime.is_running() and not runtime.is_current(runtime.contents()):
        return Diagnosis(
            "warn", "it differs from the Bellhop that you are running now", runtime.REINSTALL
        )
    return Diagnosis("ok", f"Bellhop {bellhop.__version__}, at {runtime.link()}")


def check_guard() -> Diagnosis:
    if not runtime.link().exists():
        return Diagnosis("off", "there is no runtime to try")
    with samples.on_installed_runtime() as stage:
        wrong = [trial.command for trial in samples.try_guard(stage) if not trial.is_right]
    if wrong:
        return Diagnosis(
            "fail", f"it gave no answer, or the wrong one, for `{wrong[0]}`", runtime.REINSTALL
        )
    return Diagnosis("ok", f"it decides {len(samples.SAMPLES)} sample calls rightly")


def check_command() -> Diagnosis:
    if not (advice := command.advice()):
        return Diagnosis("ok", "`bellhop` is on your PATH")
    if not runtime.link().exists():
        advice = runtime.REINSTALL
    return Diagnosis("warn", "`bellhop` is not on your PATH", advice)


def check_config(sections: list[config.Section]) -> Diagnosis:
    problem = guards_problem = Policy(project()).problem
    try:
        for section in sections:
            config.load(section)
    except BellhopError as error:
        problem = str(error)
    if problem:
        effect = "the guard approves nothing" if guards_problem else "that feature may not work"
        return Diagnosis("fail", problem, f"Correct that. Until then, {effect}.")
    return Diagnosis("ok", config.path() if os.path.exists(config.path()) else "all defaults")


def check_storage() -> Diagnosis:
    logs = [paths.hooks_file(name) for name in (decisions.LOG, "debug.log")]
    for path in (paths.state_file(""), paths.bellhop_file("checkpoints"), *logs):
        while not os.path.exists(path):
            path = os.path.dirname(path)  # Hooks make what is missing.
        try:
            _try_to_write(path)
        except OSError as error:
            fix = "Make it writable by you, or free some disk space."
            return Diagnosis("fail", f"{path}: {error.strerror}", fix)
    return Diagnosis("ok", "state, checkpoints and logs can be written")


def _try_to_write(path: str) -> None:
    if path.endswith(".log"):
        open(path, "ab").close()
        return
    with tempfile.TemporaryFile(dir=path, buffering=0) as trial:
        trial.write(b".")


def check_errors() -> Diagnosis:
    if not (errors := logged_today("error: ")):
        return Diagnosis("ok", "none in the last day")
    detail = f"{len(errors)} in the last day, the latest {text.shorten(errors[-1], 150)}"
    fix = f"Read them with `tail {paths.hooks_file('debug.log')}`, and report any that come back."
    return Diagnosis("warn", detail, fix)


def logged_today(start: str) -> list[str]:
    """The messages of the last day in debug.log that begin with `start`."""
    since, messages = entries.start_of("1d", datetime.now()), []
    with closing(Reader("debug.log")) as reader:
        for line in reader.new_lines():
            fields = line.decode(errors="replace").split("\t")
            if fields[0] >= since and fields[-1].startswith(start):
                messages.append(fields[-1])
    return messages
