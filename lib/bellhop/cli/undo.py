"""`bellhop undo`."""

import json
import os
import sys
from typing import Annotated

import typer

from bellhop.base import text
from bellhop.base.errors import BellhopError
from bellhop.base.path_names import and_parents
from bellhop.checkpoints import plan, pruning, undo, view
from bellhop.checkpoints.plan import UndoStep
from bellhop.checkpoints.record import Checkpoint, FileChange

app = typer.Typer()

LINES_SHOWN = 40
EXAMPLES = """\b
Examples:
  bellhop undo
  bellhop undo --list
  bellhop undo 3fa2c1d0 src/app.py --diff"""


@app.command("undo", epilog=EXAMPLES)
def run(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID] [PATH]...", help="A checkpoint, and the only paths to restore."
        ),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the checkpoints.")] = False,
    everywhere: Annotated[
        bool, typer.Option("--all", help="With --list or --forget: of every project.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show the lines, and restore nothing.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Also restore what changed again.")
    ] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Erase that checkpoint, or all of this project's.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON. Without --yes, restore nothing.")
    ] = False,
) -> None:
    """Take back what Claude's last shell command changed in this project."""
    leave_deleted_folder()
    named, paths = read_words(words or [])
    known = candidates(named, everywhere and (listing or forget))
    if listing:
        show_list(known, as_json, everywhere)
        return
    if forget:
        erase(known, paths, yes)
        return
    checkpoint = named or choose(known, paths)
    if diff:
        show_diff(checkpoint, paths)
    elif as_json:
        restore_quietly(checkpoint, paths, yes, force)
    else:
        restore(checkpoint, paths, yes, force)


def leave_deleted_folder() -> None:
    """The command may have deleted the very folder in which the user's shell stands."""
    try:
        os.getcwd()
    except FileNotFoundError:
        above = and_parents(os.environ.get("PWD", ""))
        os.chdir(next(filter(os.path.isdir, above), "/"))


def read_words(words: list[str]) -> tuple[Checkpoint | None, list[str]]:
    """The checkpoint that the first word names, if any, and the paths."""
    named = undo.by_id(words[0]) if words else None
    paths = []
    for word in words[1:] if named else words:
        folder, name = os.path.split(os.path.abspath(word))
        paths.append(os.path.join(os.path.realpath(folder), name))
    return named, paths


def candidates(named: Checkpoint | None, everywhere: bool) -> list[Checkpoint]:
    if named:
        return [named]
    if everywhere:
        return undo.everywhere()
    return undo.of_folder(os.getcwd())


def choose(known: list[Checkpoint], paths: list[str]) -> Checkpoint:
    if checkpoint := undo.latest(known, paths):
        return checkpoint
    if paths:
        name = os.path.relpath(paths[0])
        problem = f'no checkpoint here has the id "{name}", or a change to undo at that path.'
    else:
        problem = "there is nothing to undo in this project."
    raise BellhopError(f"{problem} `bellhop undo --list --all` lists every checkpoint.")


def show_list(known: list[Checkpoint], as_json: bool, with_projects: bool) -> None:
    if as_json:
        print(json.dumps([describe(checkpoint) for checkpoint in known]))
        return
    for checkpoint in known:
        project = f", in {text.visible(checkpoint.project)}" if with_projects else ""
        print(f"{view.heading(checkpoint)}  ({view.summary(checkpoint)}{project})")
    if not known:
        print("There are no checkpoints here.")


def erase(known: list[Checkpoint], paths: list[str], yes: bool) -> None:
    if paths:
        raise BellhopError(f'there is no checkpoint "{os.path.basename(paths[0])}" to forget.')
    count = view.count(len(known), "checkpoint")
    if known and not yes:
        confirm(f"Erase {count} for good?")
    pruning.forget(known)
    print(f"Erased {count}.")


def show_diff(checkpoint: Checkpoint, paths: list[str]) -> None:
    steps = plan.steps(checkpoint, paths)
    show_steps(checkpoint, steps)
    for step in steps:
        if isinstance(step.change, FileChange):
            for line in view.diff(step.change, view.subject(step, os.getcwd())):
                colour = {"+": "green", "-": "red", "@": "cyan"}.get(line[:1])
                typer.secho(line, fg=colour)


def restore(checkpoint: Checkpoint, paths: list[str], yes: bool, force: bool) -> None:
    steps = plan.steps(checkpoint, paths, force)
    show_steps(checkpoint, steps)
    taken_back = None
    if any(not step.is_blocked for step in steps):
        if not yes:
            confirm("Undo this?")
            steps = plan.steps(checkpoint, paths, force)  # Files may have changed meanwhile.
        taken_back = undo.carry_out(checkpoint, steps, force)
    show_outcome(checkpoint, steps, taken_back)
    raise typer.Exit(any(step.failure for step in steps))


def restore_quietly(checkpoint: Checkpoint, paths: list[str], yes: bool, force: bool) -> None:
    steps = plan.steps(checkpoint, paths, force)
    undo_id = None
    if yes and any(not step.is_blocked for step in steps):
        undo_id = undo.carry_out(checkpoint, steps, force).id
    changes = [describe_step(step, was_tried=bool(undo_id)) for step in steps]
    print(json.dumps(describe(checkpoint) | {"changes": changes, "undo_id": undo_id}))
    raise typer.Exit(any(step.failure for step in steps))


def confirm(question: str) -> None:
    try:
        is_wanted = typer.confirm(question)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        raise BellhopError("nobody answered, so nothing was changed. Add --yes.") from None
    if not is_wanted:
        print("Nothing was changed.")
        raise typer.Exit(1)


def show_steps(checkpoint: Checkpoint, steps: list[UndoStep]) -> None:
    """Lists what the command did. What will be left alone is always named."""
    print(view.heading(checkpoint))
    ready = view.lines([step for step in steps if not step.is_blocked], os.getcwd())
    for line in ready[:LINES_SHOWN]:
        print(f"  {line}")
    if len(ready) > LINES_SHOWN:
        print(f"  and {len(ready) - LINES_SHOWN:,} more, which --json lists")
    for step in steps:
        if step.is_blocked:
            show_left(step)


def show_left(step: UndoStep) -> None:
    what = view.line(step, os.getcwd())
    typer.secho(f"  {what}  (left alone: {view.why_left(step)})", fg="yellow")


def show_outcome(
    checkpoint: Checkpoint, steps: list[UndoStep], taken_back: Checkpoint | None
) -> None:
    for step in steps:
        if step.failure:
            show_left(step)
    done = sum(not step.is_blocked for step in steps)
    if not steps:
        print("All of that is already as it was before the command.")
    elif taken_back and done:
        print(f"Undid {share(done, len(steps))}. `bellhop undo {taken_back.id}` takes this back.")
    else:
        print("Nothing was changed.")
    if any(step.obstacle and step.obstacle.can_be_forced for step in steps):
        print(f"`bellhop undo {checkpoint.id} --force` restores what was left alone.")


def share(done: int, total: int) -> str:
    if done == total:
        return "all of that"
    return f"{done:,} of {total:,} changes"


def describe(checkpoint: Checkpoint) -> dict[str, object]:
    return {
        "id": checkpoint.id,
        "time": checkpoint.time,
        "project": checkpoint.project,
        "session": checkpoint.session,
        "command": checkpoint.command,
        "finished": checkpoint.is_finished,
        "summary": view.summary(checkpoint),
    }


def describe_step(step: UndoStep, was_tried: bool) -> dict[str, object]:
    return {
        "what": view.what_happened(step.change),
        "subject": view.subject(step, os.getcwd()),
        "path": step.path or None,
        "restored": was_tried and not step.is_blocked,
        "left_because": view.why_left(step) or None,
    }
