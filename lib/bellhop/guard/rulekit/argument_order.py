"""Examines a call a second time, as the BSD tools of macOS would read it.

GNU's tools take options anywhere. BSD's stop at the first operand, so `head notes -n KEY` prints
the file KEY there. GNU's do the same where POSIXLY_CORRECT is set.
"""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import OptionsFirstCall
from bellhop.guard.verdict import Verdict
from bellhop.shell import values

# These read their options in one way everywhere. A late word only makes BSD's date fail.
ONE_ORDER = ("rg", "jq", "gojq", "jaq", "yq", "tree", "bat", "batcat", "date")
# BSD's versions of these take options anywhere too, so only POSIXLY_CORRECT changes them.
LENIENT = ("grep", "egrep", "fgrep", "ggrep", "zgrep", "diff", "colordiff", "sort")


def check_other_order(call: Call, handler: Handler) -> None:
    """Adds what `handler` finds when the first operand ends the options."""
    if not _order_matters(call):
        return
    other = OptionsFirstCall(call.context.apart(), call.argv, call.cwd, call.stdin)
    other.name = call.name
    other.context.reads_output = call.context.reads_output
    handler(other)
    call.output = values.either(call.output, other.output)
    if call.name not in LENIENT:
        call.findings += [found for found in other.findings if found.verdict > Verdict.READ]
        call.hazards += other.hazards
    elif any(found.verdict > Verdict.READ for found in other.findings):
        call.flag(rules.UNCLEAR_OPTION, "after a file's name, it may be taken for another file")


def _order_matters(call: Call) -> bool:
    if any(found.verdict > Verdict.UNKNOWN for found in call.findings):
        return False  # Nothing would approve it anyway.
    if call.name in LENIENT:
        return "POSIXLY_CORRECT" in os.environ or _has_late_file(call)
    return call.name not in ONE_ORDER


def _has_late_file(call: Call) -> bool:
    """Whether an option that follows an operand is given something that is on the disk."""
    has_operand = False
    for word, after in zip(call.argv[1:], call.argv[2:], strict=False):
        if word == "-" or not word.startswith("-"):
            has_operand = True
        elif has_operand and "=" not in word and _names_something(call, after):
            return True
    return False


def _names_something(call: Call, word: str) -> bool:
    """A lone dot or slash is a separator or a pattern."""
    return bool(word.strip("./")) and os.path.exists(os.path.join(call.cwd, word))
