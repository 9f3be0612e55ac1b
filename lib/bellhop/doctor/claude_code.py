"""Checks of the client: its version, its plugins and its settings."""

import os
import re

from bellhop.base import files, hook, paths, programs
from bellhop.doctor.result import Result
from bellhop.install import client, marketplace, source
from bellhop.statusline import setup as statusline

TESTED = (2, 1, 358)
OLDEST_FOR_MODS = (2, 1, 289)
MODS = {"gh-ci-status", "time"}
UPDATE = "Run `claude update`."


def version() -> tuple[int, ...]:
    """Empty if the client is missing or does not answer."""
    found = client.is_present() and re.match(r"(\d+)\.(\d+)\.(\d+)", programs.run(["claude", "--version"], 10).out)
    return tuple(map(int, found.groups())) if found else ()


def check_version(found: tuple[int, ...]) -> Result:
    if not client.is_present():
        return Result("fail", "`claude` is not on your PATH", "Install Claude Code, then run `bellhop install`.")
    if not found:
        return Result("fail", "`claude --version` gave no version", "Reinstall Claude Code.")
    if found < TESTED:
        return Result("warn", f"{_spell(found)} is older than {_spell(TESTED)}, which Bellhop is tested with", UPDATE)
    return Result("ok", _spell(found))


def check_plugins(plugins: dict[str, client.Plugin]) -> Result:
    if not plugins:
        return Result("fail", "none is installed", "Run `bellhop install`.")
    if broken := [f"{name}: {plugin.errors[0]}" for name, plugin in plugins.items() if plugin.errors]:
        return Result("fail", "; ".join(broken), "Run `bellhop install`.")
    if client.marketplace_location() == str(marketplace.folder()) and not marketplace.matches_runtime():
        return Result("fail", f"files in {marketplace.folder()} have changed", "Run `bellhop install`.")
    if switched_off := _switched_on("disableAllHooks", "allowManagedHooksOnly"):
        return switched_off
    enabled = [name for name, plugin in plugins.items() if plugin.enabled]
    if not enabled:
        return Result("fail", "all are disabled", f"Run `claude plugin enable {next(iter(plugins))}@bellhop`.")
    unused = [name for name in source.plugin_names() if name not in enabled]
    return Result("ok", ", ".join(enabled) + (f" (not in use: {', '.join(unused)})" if unused else ""))


def check_mods(found: tuple[int, ...]) -> Result:
    if found < OLDEST_FOR_MODS:
        return Result("fail", f"the CI band and message times need Claude Code {_spell(OLDEST_FOR_MODS)}", UPDATE)
    return _switched_on("disableAllHooks", "allowManagedModsOnly") or Result("ok", "this client runs them")


def check_status_line() -> Result:
    if not (line := statusline.current()):
        return Result("off", "none is set. `bellhop statusline install` sets Bellhop's")
    if not statusline.is_ours():
        return Result("off", "you use another. `bellhop statusline install --replace` switches")
    event = '{"model": {"display_name": "Sample"}, "cwd": "/"}'
    ran = programs.run(["sh", "-c", line], 10, stdin=event)
    if ran.code or not ran.out.strip():
        return Result("fail", f"it shows nothing: {line}", "Run `bellhop install`.")
    return Result("ok", "Bellhop's is set, and it draws")


def _switched_on(*keys: str) -> Result | None:
    """The failure, if the settings that hold in this project have one of `keys` on."""
    in_project = [os.path.join(hook.project_dir({}), f".claude/settings{kind}.json") for kind in (".local", "")]
    managed = paths.managed_settings()
    by_rank = {file: files.read_json(file) for file in (*managed, *in_project, client.settings_file())}
    for key in keys:
        file = next((file for file, settings in by_rank.items() if key in settings), None)
        if file and by_rank[file][key] is True:
            fix = "Ask your administrator to allow Bellhop." if file in managed else "Remove that line."
            return Result("fail", f"{files.locate(file, key)}: {key} keeps them from running", fix)
    return None


def _spell(number: tuple[int, ...]) -> str:
    return ".".join(map(str, number))
