"""Runs every check that bears on the plugins in use."""

from collections.abc import Callable, Iterator
from functools import partial

from bellhop.base import config
from bellhop.base.errors import BellhopError
from bellhop.client import plugins, settings
from bellhop.client.plugins import Plugin
from bellhop.doctor import claude_code, github, installation, outside
from bellhop.doctor.diagnosis import Diagnosis


def run(sections: list[config.Section]) -> Iterator[tuple[str, Diagnosis]]:
    yield "runtime", attempt(installation.check_runtime)
    yield "guard", attempt(installation.check_guard)
    yield "command", attempt(installation.check_command)
    yield "config", attempt(partial(installation.check_config, sections))
    yield "storage", attempt(installation.check_storage)
    yield "errors", attempt(installation.check_errors)
    version = claude_code.version()
    yield "client", claude_code.check_version(version)
    installed, diagnosis = _examine_plugins(version)
    yield "plugins", diagnosis
    yield "status line", attempt(claude_code.check_status_line)
    in_use = {name for name, plugin in installed.items() if plugin.enabled}
    for name, needed_by, check in (
        ("judge", {"smart-permissions"}, claude_code.check_judge),
        ("mods", claude_code.MODS, partial(claude_code.check_mods, version)),
        ("gh", {"gh-ci-status"}, github.check_gh),
        ("dialogs", {"interactive-notifications"}, outside.check_dialogs),
        ("away", {"interactive-notifications"}, outside.check_away),
        ("mute", {"alerts"}, outside.check_mute),
        ("banners", {"alerts"}, outside.check_banners),
        ("voice", {"alerts"}, outside.check_voice),
        ("slack", {"alerts"}, outside.check_slack),
        ("own channel", {"alerts"}, outside.check_own_command),
    ):
        if needed_by & in_use:
            yield name, attempt(check)
        else:
            yield name, Diagnosis("off", "no plugin in use needs this")


def attempt(check: Callable[[], Diagnosis]) -> Diagnosis:
    """One broken file must not end the checkup."""
    try:
        return check()
    except (BellhopError, OSError) as error:
        return _failure(error)


def _examine_plugins(version: tuple[int, ...]) -> tuple[dict[str, Plugin], Diagnosis]:
    if not version:
        return {}, Diagnosis("off", "there is no client to ask")
    try:
        settings.read_user()  # With a slip in it, the client lists every plugin as disabled.
        installed = plugins.installed(installation.project())
    except (BellhopError, OSError) as error:
        return {}, _failure(error)
    return installed, attempt(partial(claude_code.check_plugins, installed))


def _failure(error: Exception) -> Diagnosis:
    return Diagnosis("fail", str(error), "Put that right, then run `bellhop doctor` again.")
