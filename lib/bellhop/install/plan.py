"""Works out what an install or an uninstall would change. Nothing changes until a step is applied."""

import os
import shlex
import shutil
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bellhop import __version__
from bellhop.base import config, log, paths, state
from bellhop.base.errors import BellhopError
from bellhop.install import client, command, marketplace, runtime, source
from bellhop.statusline import setup as statusline

UNFINISHED = "install-unfinished"  # Holds the choice of plugins until all of them are registered.


class Step(NamedTuple):
    what: str
    apply: Callable[[], object]


def choose_plugins(only: list[str], installed: Collection[str]) -> list[str]:
    """Without `only`, an upgrade keeps the user's earlier choice, and a first install takes all."""
    known = source.plugin_names()
    named = [name for option in only for name in option.replace(",", " ").split()]
    for name in named or only:
        if name not in (*known, "all"):
            raise BellhopError(f"{config.unknown('plugin', name, known)} The plugins are: {', '.join(known)}.")
    chosen = named or state.read(UNFINISHED) or installed
    return [name for name in known if name in chosen] if "all" not in named and {*chosen} & {*known} else known


def runtime_steps() -> Iterator[Step]:
    if runtime.is_running():
        if not runtime.is_whole(source.ROOT):
            raise BellhopError(f"The runtime is damaged, and cannot mend itself. {runtime.REINSTALL}")
    elif not runtime.is_current(files := runtime.contents()):
        yield Step(f"put the runtime of Bellhop {__version__} at {runtime.link()}", partial(runtime.install, files))
    if command.needs_writing():
        yield Step(f"write the command {command.path()}", command.install)


def status_line_steps(replace: bool, is_new: bool) -> Iterator[Step]:
    """`is_new` tells a first install from an upgrade, which must not bring back a line that the user took out."""
    wanted, now = shlex.quote(paths.bellhop_file(statusline.INSTALLED_SCRIPT)), statusline.current()
    if now != wanted and (replace or statusline.is_ours() or (now is None and is_new)):
        yield Step(f"set the status line in {client.settings_file()}", partial(statusline.install, wanted, replace))


def plugin_steps(chosen: list[str], installed: dict[str, client.Plugin]) -> Iterator[Step]:
    folder, location = str(marketplace.folder()), client.marketplace_location()
    # Whoever came by `/plugin marketplace add` has nothing newer than their own marketplace, and keeps it.
    if not (runtime.is_running() and location and location != folder and os.path.isdir(location)):
        if not marketplace.is_current():
            yield Step(f"copy the plugins to {folder}", marketplace.install)
        if location != folder and client.is_present():
            yield Step("add the marketplace to Claude Code", partial(client.run, "marketplace", "add", folder))
    for name in sorted({*chosen, *installed}) if client.is_present() else []:
        if name not in installed:
            verb = "install"
        elif name not in chosen:
            verb = "uninstall"
        elif installed[name].version != __version__:
            verb = "update"
        else:
            continue
        yield Step(f"{verb} the plugin {name}", partial(client.change_plugin, verb, name))
    if "statusline" in installed and "statusline" not in chosen:
        yield from _remove_status_line()


def uninstall_steps(purge: bool) -> Iterator[Step]:
    """The runtime goes last, so that an interrupted uninstall can be run again."""
    if client.marketplace_location():
        yield Step("remove the plugins and their marketplace from Claude Code", client.remove_marketplace)
    yield from _remove_status_line()
    doomed = [marketplace.folder(), Path(paths.claude_dir(), "plugins/cache", client.MARKETPLACE)]
    doomed += [Path(paths.bellhop_file(name)) for name in ("state", "build.log")]
    if purge:
        doomed += [Path(file) for name in ("permission.log", "debug.log") for file in log.generations(name)]
    doomed += [command.path()] if command.belongs_to_this_install() else []
    doomed += [runtime.link(), runtime.store()]
    doomed += [runtime.link().parent] if purge else []
    for path in filter(os.path.lexists, doomed):
        yield Step(f"delete {path}", partial(_delete, path))


def _remove_status_line() -> Iterator[Step]:
    if statusline.is_ours():
        yield Step(f"take the status line out of {client.settings_file()}", statusline.uninstall)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
