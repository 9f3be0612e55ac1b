"""`bellhop install` and `bellhop uninstall`."""

import sys
import textwrap
from collections.abc import Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from bellhop.base import files, paths, state, text
from bellhop.base.errors import BellhopError
from bellhop.cli.banner import TWICE
from bellhop.cli.config import sections

if TYPE_CHECKING:
    from bellhop.install.plan import Step

app = typer.Typer()

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")]
AUTO_MODE = """Claude Code starts in auto mode, where its own classifier weighs each call. There the guard blocks and
asks as always, but approves only reads. In the manual and accept-edits modes (shift+tab) it also approves
routine work, such as builds and tests, and the judge and the permission dialogs come into their own."""


def plugin_choices() -> list[str]:
    from bellhop.install import source

    return [*source.plugin_names(), "all"]


@app.command(epilog="Example: bellhop install --only smart-permissions,statusline --dry-run")
def install(
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLUGINS",
            autocompletion=plugin_choices,
            help="Have just these plugins, separated by commas, or `all`. Later installs keep the choice.",
        ),
    ] = None,
    replace_status_line: Annotated[
        bool, typer.Option("--replace-status-line", help="Replace another status line. Uninstalling brings it back.")
    ] = False,
    dry_run: DryRun = False,
    runtime_only: Annotated[bool, typer.Option(hidden=True)] = False,  # For scripts/build-runtime.
) -> None:
    """Install or upgrade Bellhop, and try its hooks on sample calls."""
    from bellhop.install import client, plan
    from bellhop.statusline import setup as statusline

    if runtime_only:
        with state.lock("install"):
            return carry_out(plan.runtime_steps(), dry_run)
    files.read_json(client.settings_file())  # A file that cannot be read stops everything, before any change.
    installed = client.plugins()
    chosen = plan.choose_plugins(only or [], installed)
    is_new = "statusline" in chosen and "statusline" not in installed
    another_line = is_new and statusline.current() is not None and not statusline.is_ours()
    if another_line and not (replace_status_line or dry_run) and sys.stdin.isatty() and sys.stdout.isatty():
        replace_status_line = typer.confirm("You have a status line. Use Bellhop's instead, until you uninstall?")

    with nullcontext() if dry_run else state.lock("install"):
        steps = list(plan.runtime_steps())
        if "statusline" in chosen:
            steps += plan.status_line_steps(replace_status_line, is_new)
        steps += plan.plugin_steps(chosen, installed)
        if dry_run:
            return carry_out(steps, dry_run)
        if steps or only:
            state.write(plan.UNFINISHED, dict.fromkeys(chosen, True))
        carry_out(steps, dry_run)
        if client.is_present():
            state.remove(plan.UNFINISHED)
    try_samples(chosen)
    return conclude(chosen, kept_line=another_line and not replace_status_line)


def try_samples(chosen: list[str]) -> None:
    from bellhop.demo import samples, scenes

    with samples.on_installed_runtime() as stage:
        trials = samples.try_guard(stage) if "smart-permissions" in chosen else []
        shown = [trial.line() for trial in trials]
        shown += [scenes.status_line(stage)] if "statusline" in chosen else []
    if shown:
        typer.echo("\nThe installed hooks, on sample events with the default settings. No sample is run.")
        typer.echo(textwrap.indent("\n".join(shown), "  "))
    if not all(shown) or not all(trial.is_right for trial in trials):
        raise BellhopError("a hook got a sample wrong, or gave no answer. Run `bellhop doctor`.")


def conclude(chosen: list[str], kept_line: bool) -> None:
    from bellhop.doctor.installation import check_config
    from bellhop.install import client, command, source

    if "smart-permissions" in chosen:
        say(f"\n{AUTO_MODE}")
    if "alerts" in chosen:
        say(f"\n{TWICE}")
    say("")
    if left_out := [name for name in source.plugin_names() if name not in chosen]:
        say(f"Left out: {', '.join(left_out)}. `bellhop install --only all` adds them.")
    if (settings := check_config(sections())).fix:
        say(f"{settings.detail} {settings.fix}")
    if kept_line:
        say("Your status line was kept. `bellhop install --replace-status-line` switches to Bellhop's.")
    if advice := command.advice():
        say(f"The `bellhop` command is not on your PATH. {advice}")
    if client.is_present():
        say("Bellhop is installed. Restart Claude Code to load it. `bellhop doctor` checks everything.")
    else:
        say("One step remains: `claude` is not on your PATH, so the plugins are not registered.")
        say("Install Claude Code, then run `bellhop install` again.")


@app.command(epilog="Example: bellhop uninstall --purge")
def uninstall(
    purge: Annotated[
        bool, typer.Option("--purge", help="Also delete your Bellhop settings, policy, credentials and logs.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Undo `bellhop install`. Your Bellhop settings, policy, credentials and logs stay."""
    from bellhop.install import client, plan

    declared = files.read_json(client.settings_file()).get("extraKnownMarketplaces")
    if isinstance(declared, dict) and client.MARKETPLACE in declared and not client.is_present():
        raise BellhopError("Only `claude` can unregister the plugins, and it is not on your PATH. Nothing was changed.")
    steps = list(plan.uninstall_steps(purge))
    carry_out(steps, dry_run)
    if steps and not dry_run:
        say("\nBellhop is uninstalled. Restart any open Claude Code session.")
        if not purge:
            say(f"Any settings and logs of yours are still in {paths.hooks_file('')}")


def carry_out(steps: Iterable["Step"], dry_run: bool) -> None:
    for step in (steps := list(steps)):
        if not dry_run:
            step.apply()
        say(f"{'Would' if dry_run else '✓'} {step.what}")
    if not steps:
        say("Nothing to change.")


def say(line: str) -> None:
    typer.echo(text.visible(line, keep="\n"))
