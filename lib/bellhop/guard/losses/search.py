"""Looks at one program for a loss that no checkpoint can mend."""

from bellhop.guard import rules
from bellhop.guard.rulekit.call import Call


def examine(call: Call) -> None:
    """Flags what the program would lose. It is called only if the program is not safe."""
    if call.name == "crontab" and "-r" in call.argv:
        call.flag(rules.LOSE_DATA, "delete the whole crontab")
