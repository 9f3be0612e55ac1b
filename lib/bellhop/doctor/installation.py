"""Checks of Bellhop's own files."""

import os
import tempfile
from datetime import datetime

import bellhop
from bellhop.base import config, decisions, hook, log, paths, text
from bellhop.base.errors import BellhopError
from bellhop.demo import samples
from bellhop.doctor.result import Result
from bellhop.guard.policy import Policy
from bellhop.history import entries
from bellhop.history.reader import Reader
from bellhop.install import command, runtime


def check_runtime() -> Result:
    if not runtime.link().exists():
        return Result("fail", f"there is none at {runtime.link()}", runtime.REINSTALL)
    if not runtime.is_whole(runtime.link().resolve()):
        return Result("fail", "its files have changed, or its Python has gone", runtime.REINSTALL)
    if not runtime.is_running() and not runtime.is_current(runtime.contents()):
        return Result("warn", "it differs from the Bellhop that you are running now", runtime.REINSTALL)
    return Result("ok", f"Bellhop {bellhop.__version__}, at {runtime.link()}")


def check_guard() -> Result:
    if not runtime.link().exists():
        return Result("off", "there is no runtime to try")
    with samples.on_installed_runtime() as stage:
        wrong = [trial.command for trial in samples.try_guard(stage) if not trial.is_right]
    if wrong:
        return Result("fail", f"it gave no answer, or the wrong one, for `{wrong[0]}`", runtime.REINSTALL)
    return Result("ok", f"it decides {len(samples.SAMPLES)} sample calls rightly")


def check_command() -> Result:
    if advice := command.advice():
        return Result("warn", "`bellhop` is not on your PATH", advice if runtime.link().exists() else runtime.REINSTALL)
    return Result("ok", "`bellhop` is on your PATH")


def check_config(sections: list[config.Section]) -> Result:
    problem = guards_problem = Policy(hook.project_dir({})).problem
    try:
        for section in sections:
            config.load(section)
    except BellhopError as error:
        problem = str(error)
    if problem:
        effect = "the guard approves nothing" if guards_problem else "that feature may not work"
        return Result("fail", problem, f"Correct that line. Until then, {effect}.")
    return Result("ok", config.path() if os.path.exists(config.path()) else "all defaults")


def check_storage() -> Result:
    for path in (paths.state_file(""), paths.hooks_file(decisions.LOG), paths.hooks_file("debug.log")):
        while not os.path.exists(path):
            path = os.path.dirname(path)  # Hooks make what is missing.
        try:
            is_log = path.endswith(".log")
            with open(path, "ab") if is_log else tempfile.TemporaryFile(dir=path, buffering=0) as trial:
                trial.write(b"" if is_log else b".")
        except OSError as error:
            return Result("fail", f"{path}: {error.strerror}", "Make it writable by you, or free some disk space.")
    return Result("ok", "state and logs can be written")


def check_errors() -> Result:
    if errors := logged_today("error: "):
        fix = f"Read them with `tail {log.generations('debug.log')[-1]}`, and report any that come back."
        return Result("warn", f"{len(errors)} in the last day, the latest {text.shorten(errors[-1], 150)}", fix)
    return Result("ok", "none in the last day")


def logged_today(start: str) -> list[str]:
    """The messages of the last day in debug.log that begin with `start`."""
    since, reader = entries.start_of("1d", datetime.now()), Reader("debug.log")
    lines = [line.decode(errors="replace").split("\t") for line in reader.new_lines() if start.encode() in line]
    reader.close()
    return [line[-1] for line in lines if line[0] >= since and line[-1].startswith(start)]
