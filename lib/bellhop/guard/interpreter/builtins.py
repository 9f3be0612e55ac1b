"""Follows a simple command, minding those that change the shell itself, such as `cd`."""

import os

from bellhop.guard import rules
from bellhop.guard.interpreter import dispatch
from bellhop.guard.interpreter.scope import Outcome, Scope
from bellhop.guard.interpreter.step import Step
from bellhop.guard.rulekit import variables
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values
from bellhop.shell.syntax import Piece, Statement, Word, split_assignment, unquoted_text

KEEP_ASSIGNMENTS = (":", "set", "unset", "shift")  # In `sh`, an assignment outlives these.


def run(step: Step, jumps: list[Scope]) -> Outcome:
    """Examines the command. The scope at a `break` or a `continue` is added to `jumps`."""
    statement, before = step.statement, step.scope
    if _is_export(statement):
        return _export(step)
    if statement.words and not {"*", "?", "]"}.isdisjoint(unquoted_text(statement.words[0])):
        # An earlier part may add to its matches.
        step.context.doubts.append("a pattern in the place of a program")
    argv = step.arguments()
    step.redirect_input()
    assigned = _assign_before(step, argv)
    if not argv:
        step.scope = before
        return Outcome(assigned, assigned, step.stdin and values.unknown_from(step.stdin))
    step.scope = before | assigned if argv[0] in KEEP_ASSIGNMENTS else before

    call = _examine(step, argv, assigned)
    scope = step.scope
    if argv[0] in ("cd", "pushd", "popd"):
        return _change_folder(step, call)
    if argv[0] in ("break", "continue"):
        jumps.append(scope)
    elif argv[0] in ("read", "unset"):
        scope = _read_into(step, argv)
    return Outcome(scope, scope, call.output)


def _examine(step: Step, argv: list[str], scope: Scope) -> Call:
    context = step.context
    inherited = context.environment
    context.environment = inherited | scope.environment()
    context.secrets.sources, context.secrets.addresses = step.secret_sources, step.unlisted
    context.words_from = [] if step.has_unknown_variable else step.substituted
    try:
        return dispatch.examine(context, argv, step.cwd, step.stdin, by_shell=True)
    finally:
        context.environment = inherited


def _assign_before(step: Step, argv: list[str]) -> Scope:
    """Makes the assignments that come before a program, or that stand alone."""
    for name, word in step.statement.assignments:
        if name == "IFS" and argv[:1] == ["read"]:
            continue
        value = step.expander.value(word)
        step.scope = step.assign(step.scope, name, value, is_exported=bool(argv))
    return step.scope


def _read_into(step: Step, argv: list[str]) -> Scope:
    """After `read` or `unset`, a variable is unknown, unless it holds one name of a listing."""
    names = [name for name in argv[1:] if name.isidentifier()] or ["REPLY"]
    value = values.unknown_from(step.stdin)
    if argv[0] == "read" and len(names) == 1 and step.stdin.endswith(values.NAME):
        value = step.stdin
    scope = step.scope
    for name in names:
        scope = step.assign(scope, name, value)
    return scope


def _is_export(statement: Statement) -> bool:
    if not statement.words or statement.assignments:
        return False
    return [(piece.kind, piece.text) for piece in statement.words[0]] == [("text", "export")]


def _export(step: Step) -> Outcome:
    step.redirect_input()
    words = step.statement.words[1:]
    call = Call(step.context, ["export"], step.cwd)
    call.flag(rules.READ if words else rules.SECRET, "export")
    scope = step.scope
    for word in words:
        scope = _export_word(step, call, scope, word)
    return Outcome(scope, scope, "")


def _export_word(step: Step, call: Call, scope: Scope, word: Word) -> Scope:
    name = step.expander.value(word[:1])
    if "{" in unquoted_text(word):
        step.context.doubts.append("braces that bash expands and zsh does not")
    if assignment := split_assignment(word):
        name, value = assignment
        return step.assign(scope, name, step.expander.value(value), is_exported=True)
    if len(word) == 1 and name.isidentifier():
        present = step.expander.value([Piece("variable", name)])
        return step.assign(scope, name, present, is_exported=True)
    rest = step.expander.value(word[1:])  # The substitutions in it still run.
    if values.SECRET in name + rest:  # As in `export $(cat .env)`.
        variables.load(call, "")
    call.flag(rules.SECRET if name == "-p" else rules.STEERING_VARIABLE, f"export {name}")
    return scope


def _change_folder(step: Step, call: Call) -> Outcome:
    scope = step.scope
    if _enters_unseen_tmpdir(step, call):
        step.context.doubts.append("$TMPDIR, which may not be set")
        either = scope.moved(("/tmp", step.cwd))
        return Outcome(either, either, "")
    target = _folder_named(call)
    place = call.context.places.locate(target, call.cwd)
    if not place:
        return Outcome(scope.moved((values.UNKNOWN,)), scope, values.UNKNOWN)
    folders: tuple[str, ...] = (place.named,)
    if os.path.realpath(place.named) != place.real:
        # After a link, `..` goes back the way it came, unless the shell is set to follow links.
        folders += (place.real,)
    moved = scope.moved(folders)
    output = "" if call.name == "cd" else values.UNKNOWN
    if os.path.isdir(os.path.join(call.cwd, target)) and os.access(place.real, os.X_OK):
        return Outcome(moved, moved, output)
    return Outcome(moved, scope, output)


def _enters_unseen_tmpdir(step: Step, call: Call) -> bool:
    """The client's sandbox sets TMPDIR, unseen by a hook. Without it, `cd "$TMPDIR"` stays put."""
    pieces = [piece for word in step.statement.words[1:] for piece in word if piece.text]
    is_tmpdir = [(piece.kind, piece.text) for piece in pieces] == [("variable", "TMPDIR")]
    return is_tmpdir and call.args == [values.UNKNOWN] and "TMPDIR" not in step.scope.variables


def _folder_named(call: Call) -> str:
    """Where `cd`, `pushd` or `popd` goes. It is unknown if it comes from the stack or CDPATH."""
    operands = call.argv[1:]
    if operands[:1] == ["--"]:
        operands = operands[1:]
    if not operands:
        return call.context.places.home if call.name == "cd" else values.UNKNOWN
    target = operands[0]
    is_searched = "CDPATH" in os.environ and not target.startswith(("/", "."))
    is_from_stack = call.name == "popd" or target.startswith(("-", "+"))
    if len(operands) > 1 or is_searched or is_from_stack:
        return values.UNKNOWN
    return target
