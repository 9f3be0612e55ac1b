"""Works out the steps of an install or an uninstall. Nothing changes until one is applied."""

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
from bellhop.client import decisions, plugins, process, settings
from bellhop.client.plugins import Plugin
from bellhop.install import command, marketplace, running, runtime, source
from bellhop.statusline import setup as statusline

UNFINISHED = "install-unfinished"  # Holds the choice of plugins until all of them are registered.


class Change(NamedTuple):
    what: str
    apply: Callable[[], object]


def choose_plugins(only: list[str], installed: Collection[str]) -> list[str]:
    """Without `only`, an upgrade keeps the user's earlier choice, and a first install takes all."""
    known = source.plugin_names()
    named = _named_in(only, known)
    wanted = named or state.read(UNFINISHED) or installed
    chosen = [name for name in known if name in wanted]
    if "all" in named or not chosen:
        return known
    return chosen


def _named_in(only: list[str], known: list[str]) -> list[str]:
    named = ",".join(only).replace(",", " ").split()
    for name in named or only:
        if name not in (*known, "all"):
            problem = config.unknown("plugin", name, known)
            raise BellhopError(f"{problem} The plugins are: {', '.join(known)}.")
    return named


def runtime_steps() -> Iterator[Change]:
    if runtime.is_running():
        if not runtime.is_whole(source.ROOT):
            raise BellhopError(
                f"The runtime is damaged, and cannot mend itself. {runtime.REINSTALL}"
            )
    elif not runtime.is_current(files := runtime.contents()):
        what = f"put the runtime of Bellhop {__version__} at {runtime.link()}"
        yield Change(what, partial(runtime.install, files))
    if command.needs_writing():
        yield Change(f"write the command {command.path()}", command.install)


def status_line_steps(replace: bool, is_new: bool) -> Iterator[Change]:
    """Unless the plugin `is_new`, a line that the user took out must not come back."""
    wanted = shlex.quote(paths.bellhop_file(statusline.INSTALLED_SCRIPT))
    now = statusline.current()
    if now != wanted and (replace or statusline.is_ours() or (now is None and is_new)):
        what = f"set the status line in {settings.user_file()}"
        yield Change(what, partial(statusline.install, wanted, replace))


def plugin_steps(chosen: list[str], installed: dict[str, Plugin]) -> Iterator[Change]:
    yield from _marketplace_steps()
    if not process.find():
        return
    for name in sorted({*chosen, *installed}):
        if verb := _verb_for(installed.get(name), name in chosen):
            yield Change(f"{verb} the plugin {name}", partial(plugins.change_plugin, verb, name))
    if "statusline" in installed and "statusline" not in chosen:
        yield from _remove_status_line()


def _marketplace_steps() -> Iterator[Change]:
    folder, location = str(marketplace.folder()), plugins.marketplace_location()
    if runtime.is_running() and location and location != folder and os.path.isdir(location):
        return  # It came by `/plugin marketplace add`, and the runtime has nothing newer.
    if not marketplace.is_current():
        yield Change(f"copy the plugins to {folder}", marketplace.install)
    if location != folder and process.find():
        yield Change("add the marketplace to Claude Code", partial(plugins.add_marketplace, folder))


def _verb_for(plugin: Plugin | None, is_chosen: bool) -> str | None:
    if plugin is None:
        return "install"
    if not is_chosen:
        return "uninstall"
    return "update" if plugin.version != __version__ else None


def uninstall_steps(purge: bool) -> Iterator[Change]:
    """First nothing new can start, then nothing runs, and only then does the state go.

    The command and the runtime go late, so that an interrupted uninstall can be run again.
    """
    if plugins.marketplace_location():
        what = "remove the plugins and their marketplace from Claude Code"
        yield Change(what, plugins.remove_marketplace)
    yield from _remove_status_line()
    yield from _deletions(marketplace.folder(), plugins.plugin_cache())
    if runtime.store().exists():
        yield Change("end any hooks that open sessions still run", running.stop_hooks)
    if command.belongs_to_this_install():
        yield from _deletions(command.path())
    yield from _deletions(runtime.link(), runtime.store())
    yield from _deletions(paths.bellhop_file("build.log"), paths.bellhop_file("state"))
    if purge:
        yield from _deletions(*log.generations(decisions.LOG), *log.generations("debug.log"))
        yield from _deletions(checkpoints_folder(), runtime.link().parent)


def checkpoints_folder() -> Path:
    return Path(paths.bellhop_file("checkpoints"))


def _remove_status_line() -> Iterator[Change]:
    if statusline.is_ours():
        yield Change(f"take the status line out of {settings.user_file()}", statusline.uninstall)


def _deletions(*candidates: Path | str) -> Iterator[Change]:
    for path in filter(os.path.lexists, candidates):
        yield Change(f"delete {path}", partial(_delete, Path(path)))


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
