"""Runs a simple command, minding those that change the shell itself: assignments, `cd`, `export` and `read`."""

import os

from bellhop.guard import rules
from bellhop.guard.interpreter import dispatch
from bellhop.guard.interpreter.scope import Scope
from bellhop.guard.interpreter.step import Step
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values
from bellhop.shell.parse import split_assignment
from bellhop.shell.syntax import Piece

Outcome = tuple[Scope, Scope, str]  # The scope on success, the scope on failure, and the output.


def run(step: Step) -> Outcome:
    statement, scope = step.statement, step.scope
    first = statement.words[0] if statement.words else []
    if (
        len(first) == 1
        and first[0].kind == "text"
        and first[0].text == "export"
        and not statement.assignments
    ):
        return _export(step)
    unquoted = "".join(piece.text for piece in first if piece.kind == "text" and not piece.quoted)
    if not {"*", "?", "]"}.isdisjoint(unquoted):
        step.context.doubts.append(
            "a pattern in the place of a program"
        )  # An earlier part may add to its matches.
    argv = step.arguments()
    step.redirect_input()
    for name, word in statement.assignments:
        if not (name == "IFS" and argv[:1] == ["read"]):
            step.scope = step.assign(
                step.scope, name, step.expander.value(word), exported=bool(argv)
            )
    if not argv:
        after, step.scope = step.scope, scope
        return after, after, step.stdin and values.unknown_from(step.stdin)
    # In `sh`, an assignment outlives some builtins.
    scope = step.scope = scope | step.scope if argv[0] in (":", "set", "unset", "shift") else scope

    call = dispatch.examine(step.context, argv, step.cwd, step.stdin, by_shell=True)
    match argv[0]:
        case "cd" | "pushd" | "popd":
            return _change_folder(call, scope)
        case "break" | "continue":
            step.walker.jumps.append(scope)
        case "read" | "unset":
            names = [name for name in argv[1:] if name.isidentifier()] or ["REPLY"]
            is_listing = argv[0] == "read" and len(names) == 1 and step.stdin.endswith(values.NAME)
            for name in names:
                scope = step.assign(
                    scope, name, step.stdin if is_listing else values.unknown_from(step.stdin)
                )
    return scope, scope, call.output


def _export(step: Step) -> Outcome:
    scope = step.scope
    step.redirect_input()
    call = Call(step.context, ["export"], step.cwd)
    call.flag(rules.READ if step.statement.words[1:] else rules.SECRET, "export")
    for word in step.statement.words[1:]:
        name = step.expander.value(word[:1])
        if any(piece.kind == "text" and not piece.quoted and "{" in piece.text for piece in word):
            step.context.doubts.append("braces that bash expands and zsh does not")
        if assignment := split_assignment(word):
            scope = step.assign(
                scope, assignment[0], step.expander.value(assignment[1]), exported=True
            )
        elif len(word) == 1 and name.isidentifier():
            scope = step.assign(
                scope, name, step.expander.value([Piece("variable", name)]), exported=True
            )
        else:
            step.expander.value(word[1:])
            call.flag(rules.SECRET if name == "-p" else rules.STEERING_VARIABLE, f"export {name}")
    return scope, scope, ""


def _change_folder(call: Call, scope: Scope) -> Outcome:
    operands = call.argv[2:] if call.argv[1:2] == ["--"] else call.argv[1:]
    target = operands[0] if operands else call.context.places.home
    searched = "CDPATH" in os.environ and not target.startswith(("/", "."))
    from_stack = (
        call.name == "popd"
        or (call.name == "pushd" and not operands)
        or target.startswith(("-", "+"))
    )
    place = None if len(operands) > 1 or searched or from_stack else call.locate(target)
    if not place:
        lost = scope.moved((values.UNKNOWN,))
        return lost, scope, values.UNKNOWN
    # After a link, `..` goes back the way it came, unless the shell is set to follow links.
    folders = (
        (place.named,) if os.path.realpath(place.named) == place.real else (place.named, place.real)
    )
    moved = scope.moved(folders)
    is_certain = os.path.isdir(os.path.join(call.cwd, target)) and os.access(place.real, os.X_OK)
    return moved, moved if is_certain else scope, "" if call.name == "cd" else values.UNKNOWN
