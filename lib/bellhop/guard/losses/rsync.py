"""`rsync --delete`, which removes from the destination what the source lacks."""

import os

from bellhop.base.hazards import Effect
from bellhop.guard import rules
from bellhop.guard.losses import files, folders
from bellhop.guard.losses.invocation import Invocation
from bellhop.guard.rulekit.call import Call

VALUED = "-e --rsh --exclude --include --exclude-from --include-from -f --filter --port"


def examine(command: Invocation) -> None:
    deletes = any(option == "--del" or option.startswith("--delete") for option in command.options)
    operands = command.operands(VALUED)
    if not deletes or len(operands) < 2 or command.has("-n -b --backup --backup-dir --list-only"):
        return
    if _has_files_to_lose(command, operands[-1]):
        shown = folders.show(command, operands[-1])
        command.lose(rules.LOSE_FILES, f"delete the files that only {shown} has")
    elif _reaches_history(command, operands):
        files.check_deletion(command, os.path.join(operands[-1], ".git"), is_recursive=True)
    elif ":" not in operands[-1]:
        _endanger_extra_files(command.call, operands[:-1], operands[-1])


def _reaches_history(command: Invocation, operands: list[str]) -> bool:
    """Whether it makes the project's top folder like another, with no word to spare its .git."""
    place = command.call.locate(operands[-1])
    if not place or place.real != command.call.context.places.root:
        return False
    is_spared = any(".git" in word or ".*" in word for word in command.args)
    copies_contents = any(source.endswith(("/", "/.")) for source in operands[:-1])
    has_history = os.path.isdir(f"{place.real}/.git")
    return has_history and copies_contents and not is_spared


def _endanger_extra_files(call: Call, sources: list[str], target: str) -> None:
    """Tells the checkpoint what `rsync --delete` removes from the top of a local folder."""
    if len(sources) == 1 and not sources[0].endswith(("/", "/.")) and sources[0] != ".":
        target = os.path.join(target, os.path.basename(sources[0].rpartition(":")[2]))
    place = call.locate(target)
    if not place or not os.path.isdir(place.real):
        return
    for name in os.listdir(place.real):
        if not any(os.path.lexists(os.path.join(call.cwd, source, name)) for source in sources):
            call.endangers(Effect.DELETE, os.path.join(place.real, name))


def _has_files_to_lose(command: Invocation, target: str) -> bool:
    if ":" in target:
        return not folders.is_disposable_there(target.partition(":")[2])
    place = command.call.locate(target)
    is_new = place and not command.machine and not os.path.exists(place.real)
    return not is_new and not folders.is_covered(command, target)
