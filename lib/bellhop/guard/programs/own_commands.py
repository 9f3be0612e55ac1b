"""Bellhop's and Claude Code's own command lines, through which Claude could change its limits."""

from bellhop.guard import rules
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Rule
from bellhop.shell import values

VERBS = {
    "explain": rules.READ,
    "log": rules.READ,
    "doctor": rules.READ,
    "ci": rules.READ,
    "config": rules.SETTINGS,
    "install": rules.SETTINGS,
    "uninstall": rules.SETTINGS,
    "policy": rules.SETTINGS,
    "away": rules.USERS_COMMAND,
    "back": rules.USERS_COMMAND,
}
CLAUDE_SETTINGS = (
    "config mcp plugin plugins --dangerously-skip-permissions --permission-mode --settings"
)
CLAUDE_LISTINGS = ("mcp list", "config list", "plugin list", "plugin marketplace list")


def bellhop(call: Call) -> None:
    call.flag(bellhop_rule(call.args), " ".join(["bellhop", *call.args[:1]]))


def bellhop_rule(args: list[str]) -> Rule:
    """The rule for `bellhop ARGS`, however it is started."""
    verb, *rest = [word for word in args if not word.startswith("-")] or [""]
    if args == [verb, "--help"] or [verb, *rest[:1]] == ["config", "show"]:
        return rules.READ
    if verb == "undo":
        return _undo_rule(args)
    if not values.is_known(verb):
        return rules.USERS_COMMAND
    rule = VERBS.get(verb, rules.SYSTEM)
    return rules.SYSTEM if rule == rules.READ and "--judge" in args else rule


def _undo_rule(args: list[str]) -> Rule:
    if "--diff" in args:
        return rules.SECRET  # A checkpoint holds ignored files too.
    if "--list" in args and set(args) <= {"undo", "--list", "--json"}:
        return rules.READ
    return rules.USERS_COMMAND


def claude(call: Call) -> None:
    if " ".join(call.args) in CLAUDE_LISTINGS or call.args[:2] == ["plugin", "validate"]:
        call.flag(rules.SYSTEM)  # Listing the servers starts them.
    elif set(CLAUDE_SETTINGS.split()) & set(call.args):
        call.flag(rules.SETTINGS)
    else:
        call.flag(rules.INLINE_CODE)


PROGRAMS = {"bellhop": bellhop, "claude": claude}
