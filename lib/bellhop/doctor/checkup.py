"""Runs every check that bears on the plugins in use."""

from collections.abc import Callable, Iterator

from bellhop.base import config, files, hook
from bellhop.base.errors import BellhopError
from bellhop.doctor import claude_code, installation, outside
from bellhop.doctor.result import Result
from bellhop.install import client


def run(sections: list[config.Section]) -> Iterator[tuple[str, Result]]:
    yield "runtime", attempt(installation.check_runtime)
    yield "guard", attempt(installation.check_guard)
    yield "command", attempt(installation.check_command)
    yield "config", attempt(lambda: installation.check_config(sections))
    yield "storage", attempt(installation.check_storage)
    yield "errors", attempt(installation.check_errors)
    version = claude_code.version()
    yield "client", claude_code.check_version(version)
    plugins: dict[str, client.Plugin] = {}

    def check_plugins() -> Result:
        files.read_json(client.settings_file())  # With a slip in it, the client lists every plugin as disabled.
        plugins.update(client.plugins(hook.project_dir({})))
        return claude_code.check_plugins(plugins)

    yield "plugins", attempt(check_plugins) if version else Result("off", "there is no client to ask")
    in_use = {name for name, plugin in plugins.items() if plugin.enabled}
    yield "status line", attempt(claude_code.check_status_line)
    for name, users, check in (
        ("mods", claude_code.MODS, lambda: claude_code.check_mods(version)),
        ("gh", {"gh-ci-status"}, outside.check_gh),
        ("dialogs", {"interactive-notifications"}, outside.check_dialogs),
        ("banners", {"alerts"}, outside.check_banners),
        ("voice", {"alerts"}, outside.check_voice),
        ("slack", {"alerts"}, outside.check_slack),
    ):
        yield name, attempt(check) if users & in_use else Result("off", "no plugin in use needs this")


def attempt(check: Callable[[], Result]) -> Result:
    """One broken file must not end the checkup."""
    try:
        return check()
    except (BellhopError, OSError) as error:
        return Result("fail", str(error), "Put that right, then run `bellhop doctor` again.")
