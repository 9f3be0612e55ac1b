"""make. A target is judged by its name, and by its recipe where that can be read."""

import os

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit import task_bodies, tasks
from bellhop.guard.rulekit.access import code, folder, project
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.makefiles import Makefile, TooLong
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.shell import values

USUAL_FILES = ("GNUmakefile", "makefile", "Makefile")
FILE = "-f --file --makefile"
DRY_RUN = "-n --dry-run --just-print --recon"
MAKE: Options = {
    "-C --directory": folder,
    FILE: code,
    "-E --eval": rules.INLINE_CODE,
    "-t --touch": rules.EDIT,
    f"{DRY_RUN} -s -k -B --silent --keep-going --no-print-directory": FLAG,
}


def make(call: Call) -> None:
    # The number after -j is optional, so it cannot be listed as a value.
    call.args = [word for word in call.args if not values.is_number(word)]
    arguments = Arguments(call, MAKE, project)
    goals = tasks.names_among(call, arguments)
    if not goals:
        call.flag(rules.BUILD)
    for goal in goals or [""]:
        is_routine = _examine_recipes(call, arguments, goal)
        if goal:
            tasks.check_name(call, goal, is_known_routine=is_routine)


def _examine_recipes(call: Call, arguments: Arguments, goal: str) -> bool:
    """Examines all that a goal runs, and says whether that is known, and is all routine."""
    place = call.locate(".")
    if not place or place.zone != PROJECT:
        return False
    makefile = _new_makefile(call, arguments, place.real)
    name = _follow(call, makefile, arguments.values(FILE) or _usual_file(place.real), goal)
    commands = makefile.commands
    if arguments.has(DRY_RUN) and not arguments.unlisted:  # One might take -n as its value.
        commands = makefile.unconditional
    else:
        others = [other for other in makefile.reached if other != goal]
        task_bodies.check_prerequisites(call, others)
    is_routine = task_bodies.examine(call, name, list(dict.fromkeys(commands)), place.real)
    return is_routine and makefile.is_exact and name in makefile.reached


def _follow(call: Call, makefile: Makefile, files: list[str], goal: str) -> str:
    """Gathers the commands of a goal, or else of the default one, whose name it returns."""
    try:
        for file in files:
            makefile.read(file)
        goal = goal or makefile.default_goal()
        makefile.follow(goal, {})
    except TooLong:
        makefile.is_exact = False
        call.flag(rules.UNKNOWN, "a Makefile that is too long to check")
    return goal


def _new_makefile(call: Call, arguments: Arguments, real_folder: str) -> Makefile:
    settings = [word.partition("=") for word in arguments.operands if "=" in word]
    overrides = {name.rstrip(":+?"): _as_text(value) for name, _, value in settings}
    environment = {name: _as_text(value) for name, value in call.environment.items()}
    return Makefile(real_folder, environment, overrides)


def _usual_file(real_folder: str) -> list[str]:
    return [name for name in USUAL_FILES if os.path.isfile(f"{real_folder}/{name}")][:1]


def _as_text(value: str) -> str:
    """A value that only the shell will know stays unknown in a recipe."""
    return value if values.is_known(value) else "$${unknown}"


PROGRAMS = {"make": make}
