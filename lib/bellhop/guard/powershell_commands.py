"""Stops the plainest losses and leaks in PowerShell text, by reading it as shell commands."""

from bellhop.guard.policy import powershell
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Verdict
from bellhop.shell import values

DELETERS = "remove-item ri rm rmdir rd del erase".split()
SHELL_NAMES = dict.fromkeys(("get-content", "gc", "cat", "type"), "cat")
SHELL_NAMES |= {"copy-item": "cp", "move-item": "mv"}
LISTERS = "test-path get-item get-childitem gci dir write-host write-output".split()
MOVERS = "set-location sl cd chdir push-location".split()
# These options take a value that is not a path.
VALUED = ("-erroraction", "-ea", "-exclude", "-include", "-filter", "-encoding", "-tail", "-total")
WITHOUT_MARKS = str.maketrans("", "", values.RESERVED)
HOMES = ("~", "$home", "$env:home", "$env:userprofile")
TEMPORARY = ("$env:temp", "$env:tmp", "$env:tmpdir")


def examine(call: Call, text: str) -> None:
    """Adds the findings that force a question or a block. Nothing here can approve."""
    inner, cwd = call.context.apart(), call.cwd
    for program, *words in powershell.commands_in(text.translate(WITHOUT_MARKS)):
        if program.lower() in MOVERS:
            place = inner.places.locate("".join(_paths(call, words)[:1]), cwd)
            cwd = place.real if place else values.UNKNOWN
        elif argv := _as_shell_command(call, program, words):
            inner.examine(argv, cwd)
    call.findings += [found for found in inner.findings() if found.verdict > Verdict.RISKY]


def _as_shell_command(call: Call, program: str, words: list[str]) -> list[str]:
    """Empty if it can neither lose nor show anything."""
    name = program.lower()
    if name in DELETERS:
        return _as_rm(call, words)
    if name in SHELL_NAMES:
        return [SHELL_NAMES[name], *_paths(call, words)]
    if name in LISTERS or name[:1] in ("", "$"):
        return []
    return [program, *(_value(call, word) for word in words)]


def _as_rm(call: Call, words: list[str]) -> list[str]:
    """An option may be cut short, as `-Rec` is."""
    options = [word.lower() for word in words if word.startswith("-")]
    if "-whatif" in options:
        return []
    is_recursive = any(option.startswith(("-r", "-fr")) for option in options)
    return ["rm", "-r" if is_recursive else "-f", "--", *_paths(call, words)]


def _paths(call: Call, words: list[str]) -> list[str]:
    paths = []
    for before, word in zip(["", *words], words, strict=False):
        if not word.startswith("-") and not before.lower().startswith(VALUED):
            paths += word.replace("\\", "/").split(",")
    return [_value(call, path) for path in paths if path]


def _value(call: Call, word: str) -> str:
    first, slash, rest = word.partition("/")
    if first.lower() in HOMES:
        return call.context.places.home + slash + rest
    if first.lower() in TEMPORARY:
        return "/tmp" + slash + rest
    if first.startswith("$"):
        return values.UNKNOWN + slash + rest
    return word
