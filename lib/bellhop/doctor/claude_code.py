"""Checks of the client: its version, its plugins and its settings."""

import json
import re

from bellhop.base import files, programs
from bellhop.client import plugins, process, settings, status
from bellhop.client.plugins import Plugin
from bellhop.doctor import installation
from bellhop.doctor.diagnosis import Diagnosis
from bellhop.install import marketplace, source
from bellhop.judge import login
from bellhop.judge.settings import JudgeSettings
from bellhop.statusline import setup as statusline

TESTED = (2, 1, 358)
OLDEST_FOR_MODS = (2, 1, 289)
MODS = {"gh-ci-status", "time"}
UPDATE = "Run `claude update`."
INSTALL = "Run `bellhop install`."


def version() -> tuple[int, ...]:
    """Empty if the client is missing or does not answer."""
    if not process.find():
        return ()
    found = re.match(r"(\d+)\.(\d+)\.(\d+)", process.run(["--version"], 10).out)
    return tuple(map(int, found.groups())) if found else ()


def check_version(found: tuple[int, ...]) -> Diagnosis:
    if not process.find():
        fix = "Install Claude Code, then run `bellhop install`."
        return Diagnosis("fail", "`claude` is not on your PATH", fix)
    if not found:
        return Diagnosis("fail", "`claude --version` gave no version", "Reinstall Claude Code.")
    if found < TESTED:
        detail = f"{_spell(found)} is older than {_spell(TESTED)}, which Bellhop is tested with"
        return Diagnosis("warn", detail, UPDATE)
    return Diagnosis("ok", _spell(found))


def check_plugins(installed: dict[str, Plugin]) -> Diagnosis:
    if failure := _damage(installed) or _switched_off_by(settings.HOOK_SWITCHES):
        return failure
    enabled = [name for name, plugin in installed.items() if plugin.enabled]
    if not enabled:
        fix = f"Run `claude plugin enable {next(iter(installed))}@bellhop`."
        return Diagnosis("fail", "all are disabled", fix)
    detail = ", ".join(enabled)
    if unused := [name for name in source.plugin_names() if name not in enabled]:
        detail += f" (not in use: {', '.join(unused)})"
    return Diagnosis("ok", detail)


def check_judge() -> Diagnosis:
    if not JudgeSettings.load().enabled:
        return Diagnosis("off", "judge.enabled is off")
    if problem := login.problem():
        detail, _, fix = problem.partition(". ")
        return Diagnosis("fail", detail, fix)
    return Diagnosis("ok", "it can log in")


def check_mods(found: tuple[int, ...]) -> Diagnosis:
    if found < OLDEST_FOR_MODS:
        detail = f"the CI band and message times need Claude Code {_spell(OLDEST_FOR_MODS)}"
        return Diagnosis("fail", detail, UPDATE)
    return _switched_off_by(settings.MOD_SWITCHES) or Diagnosis("ok", "this client runs them")


def check_status_line() -> Diagnosis:
    if not (line := statusline.current()):
        return Diagnosis("off", "none is set. `bellhop statusline install` sets Bellhop's")
    if not statusline.is_ours():
        return Diagnosis("off", "you use another. `bellhop statusline install --replace` switches")
    ran = programs.run(["sh", "-c", line], 10, stdin=json.dumps(status.sample_fields("/")))
    if ran.code or not ran.out.strip():
        return Diagnosis("fail", f"it shows nothing: {line}", INSTALL)
    return Diagnosis("ok", "Bellhop's is set, and it draws")


def _damage(installed: dict[str, Plugin]) -> Diagnosis | None:
    if not installed:
        return Diagnosis("fail", "none is installed", INSTALL)
    broken = [f"{name}: {plugin.errors[0]}" for name, plugin in installed.items() if plugin.errors]
    if broken:
        return Diagnosis("fail", "; ".join(broken), INSTALL)
    folder = str(marketplace.folder())
    if plugins.marketplace_location() == folder and not marketplace.matches_runtime():
        return Diagnosis("fail", f"files in {folder} have changed", INSTALL)
    return None


def _switched_off_by(switches: tuple[str, ...]) -> Diagnosis | None:
    for switch in switches:
        if file := settings.file_that_turns_on(switch, installation.project()):
            fix = "Remove that line."
            if file in settings.managed_files():
                fix = "Ask your administrator to allow Bellhop."
            detail = f"{files.locate(file, switch)}: {switch} keeps them from running"
            return Diagnosis("fail", detail, fix)
    return None


def _spell(number: tuple[int, ...]) -> str:
    return ".".join(map(str, number))
