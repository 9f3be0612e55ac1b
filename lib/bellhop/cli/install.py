"""`bellhop install` and `bellhop uninstall`."""

import sys
import textwrap
from collections.abc import Iterable
from typing import Annotated

import typer

from bellhop import __version__
from bellhop.base import paths, state, text
from bellhop.base.errors import BellhopError
from bellhop.cli.banner import TWICE
from bellhop.cli.sections import sections
from bellhop.client import plugins, process, settings
from bellhop.client.plugins import Plugin
from bellhop.doctor.installation import check_config
from bellhop.install import changes, command, plan, runtime, samples, source
from bellhop.install.plan import Change
from bellhop.statusline import setup as statusline

app = typer.Typer()

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")]
AUTO_MODE = """\
Claude Code starts in auto mode, where its own classifier weighs each call. There the guard keeps
copies, asks and blocks as always, but approves only reads. In the manual and accept-edits modes
(shift+tab) it also approves routine work, such as builds and tests, and the judge and the
permission dialogs come into their own."""


def plugin_choices() -> list[str]:
    return [*source.plugin_names(), "all"]


@app.command(epilog="Example: bellhop install --only smart-permissions,statusline --dry-run")
def install(
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLUGINS",
            autocompletion=plugin_choices,
            help="Have just these plugins, separated by commas, or `all`. "
            "Later installs keep the choice.",
        ),
    ] = None,
    replace_status_line: Annotated[
        bool,
        typer.Option(
            "--replace-status-line",
            help="Replace another status line. Uninstalling brings it back.",
        ),
    ] = False,
    dry_run: DryRun = False,
    runtime_only: Annotated[bool, typer.Option(hidden=True)] = False,  # For scripts/build-runtime.
) -> None:
    """Install or upgrade Bellhop, and try its hooks on sample calls."""
    if runtime_only:
        install_runtime(dry_run)
        return
    settings.read_user()  # A file that cannot be read stops everything, before any change.
    old_version, installed = runtime.installed_version(), plugins.installed()
    chosen = plan.choose_plugins(only or [], installed)
    has_other_line = would_keep_other_line(chosen, installed)
    if dry_run:
        carry_out(steps_for(chosen, installed, replace_status_line), dry_run=True)
        return
    replace_line = replace_status_line or (has_other_line and agrees_to_replace())
    with state.lock("install"):
        state.write(plan.UNFINISHED, dict.fromkeys(chosen, True))
        carry_out(steps_for(chosen, installed, replace_line))
        if process.find():
            state.remove(plan.UNFINISHED)
    introduce(chosen, new_among(chosen, installed, old_version))
    if old_version not in (None, __version__):
        say(f"\n{changes.describe(old_version)}")
    conclude(chosen, kept_line=has_other_line and not replace_line)


def install_runtime(dry_run: bool) -> None:
    with state.lock("install"):
        old_version = runtime.installed_version()
        carry_out(plan.runtime_steps(), dry_run)
        if old_version not in (None, runtime.installed_version()):
            changes.tell_next_session(old_version)


def would_keep_other_line(chosen: list[str], installed: dict[str, Plugin]) -> bool:
    is_new = "statusline" in chosen and "statusline" not in installed
    return is_new and statusline.current() is not None and not statusline.is_ours()


def agrees_to_replace() -> bool:
    question = "You have a status line. Use Bellhop's instead, until you uninstall?"
    return sys.stdin.isatty() and sys.stdout.isatty() and typer.confirm(question)


def steps_for(chosen: list[str], installed: dict[str, Plugin], replace_line: bool) -> list[Change]:
    steps = list(plan.runtime_steps())
    if "statusline" in chosen:
        steps += plan.status_line_steps(replace_line, is_new="statusline" not in installed)
    return [*steps, *plan.plugin_steps(chosen, installed)]


def new_among(
    chosen: list[str], installed: dict[str, Plugin], old_version: str | None
) -> list[str]:
    """The plugins that the user has not been shown before."""
    if old_version and not installed:
        return []  # An earlier install showed them, and had no client to register them with.
    return [name for name in chosen if name not in installed or not old_version]


def introduce(chosen: list[str], new: list[str]) -> None:
    """Tries the installed hooks, and shows those of the new plugins."""
    shown, all_right = [], True
    with samples.on_installed_runtime() as stage:
        for name in filter(samples.TRIALS.__contains__, chosen):
            lines, is_right = samples.TRIALS[name](stage)
            all_right &= is_right
            if name in new or not is_right:
                shown.append(lines)
    if shown:
        say("\nThe installed hooks, on sample events with the default settings. No sample is run.")
        typer.echo(textwrap.indent("\n".join(shown), "  "))
    if not all_right:
        raise BellhopError("a hook got a sample wrong, or gave no answer. Run `bellhop doctor`.")
    if "smart-permissions" in new:
        say(f"\n{AUTO_MODE}")
    if "alerts" in new:
        say(f"\n{TWICE}")


def conclude(chosen: list[str], kept_line: bool) -> None:
    say("")
    if left_out := [name for name in source.plugin_names() if name not in chosen]:
        say(f"Left out: {', '.join(left_out)}. `bellhop install --only all` adds them.")
    if (checked := check_config(sections())).fix:
        say(f"{checked.detail} {checked.fix}")
    if kept_line:
        say("Your status line was kept. `bellhop install --replace-status-line` switches to ours.")
    if advice := command.advice():
        say(f"The `bellhop` command is not on your PATH. {advice}")
    if process.find():
        say("Bellhop is installed. Restart Claude Code to load it.")
        say("`bellhop doctor` checks everything.")
    else:
        say("One step remains: `claude` is not on your PATH, so the plugins are not registered.")
        say("Install Claude Code, then run `bellhop install` again.")


@app.command(epilog="Example: bellhop uninstall --purge")
def uninstall(
    purge: Annotated[
        bool,
        typer.Option(
            "--purge", help="Also delete your checkpoints, settings, policy, credentials and logs."
        ),
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Remove Bellhop. Your checkpoints, settings, policy, credentials and logs stay."""
    if plugins.marketplace_is_declared() and not process.find():
        raise BellhopError(
            "Only `claude` can unregister the plugins, and it is not on your PATH. "
            "Nothing was changed."
        )
    steps = list(plan.uninstall_steps(purge))
    carry_out(steps, dry_run)
    if dry_run or not steps:
        return
    say("\nBellhop is uninstalled. Restart any open Claude Code session.")
    if not purge:
        say(f"Any settings and logs of yours are still in {paths.hooks_file('')}")
    if plan.checkpoints_folder().exists():
        say(f"Your checkpoints are kept, in {plan.checkpoints_folder()}")
        say("They hold copies of your files. Install Bellhop again to use them, or delete them.")


def carry_out(planned: Iterable[Change], dry_run: bool = False) -> None:
    steps = list(planned)
    if not steps:
        say("Nothing to change.")
    for step in steps:
        if dry_run:
            say(f"Would {step.what}")
        else:
            step.apply()
            say(f"✓ {step.what}")


def say(line: str) -> None:
    typer.echo(text.visible(line, keep="\n"))
