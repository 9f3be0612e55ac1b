"""Finds the rule for a program, and lays the user's own rules over it."""

import os

from bellhop.guard import access, programs, tables
from bellhop.guard.call import Call, Inquiry
from bellhop.guard.places import PROJECT, SYSTEM
from bellhop.guard.verdict import Verdict
from bellhop.shell import values

CHANGE_THE_SHELL = ("cd", "pushd", "popd", "read", "unset", "break", "continue")
KEYWORDS = ("!", "coproc", "repeat", "nocorrect")
TOOL_FOLDERS = ("/node_modules/.bin", "/.venv/bin", "/venv/bin", "/env/bin", "/vendor/bin")
PROJECT_WRAPPERS = ("gradlew", "mvnw", "rails", "rake", "rspec", "rubocop", "bundle", "configure")
# An allow rule names a command. It does not vouch for what is unseen, nor for all that `*` can match.
NEVER_ALLOWED = ("unaccounted", "unknown-value")
ALLOWED_ONLY_EXACTLY = ("read-outside", "write-outside", "steering-variable")


def examine(inquiry: Inquiry, argv: list[str], cwd: str, stdin: str, by_shell: bool = False) -> Call:
    call = Call(inquiry, argv, cwd, stdin)
    call.is_program = True
    if values.DOWNLOAD in argv[0]:
        call.flag("run-download", "the shell")
    elif not values.is_known(argv[0]):
        call.flag("unaccounted", "a program whose name only the shell will know")
    elif argv[0].startswith(("-", "%")) or "=" in argv[0] or argv[0] in KEYWORDS:
        call.flag("unaccounted", f"{argv[0]} in the place of a program")  # The shell may run the next word.
    elif by_shell and argv[0] == "time" and "".join(argv[1:2]).startswith("-"):
        call.flag("unaccounted", "an option of time, which a shell may take for the program")
    elif argv[0] in CHANGE_THE_SHELL and not by_shell:
        call.flag("unaccounted", f"{argv[0]} behind another command")
    else:
        try:
            _apply_rule(call)
        except OSError as error:  # The other parts still need their verdicts.
            call.flag("unaccounted", f"a path that cannot be checked ({error.strerror})")
    if call.name not in ("test", "[", "[[") and any(values.SECRET in value for value in (*argv, stdin)):
        call.flag("secret", "a variable")
    apply_policy(call)
    return call


def _apply_rule(call: Call) -> None:
    written = call.argv[0]
    rule = programs.find(call.name.lower())
    if "/" in written and not _is_installed(call, written):
        access.code(call, written)
        # A file of the project's own can do anything, whatever it is called.
        call.flag("outside-code" if rule else "project-code", written)
        rule = rule or tables.unknown
    elif rule and not call.name.islower() and call.name.lower() != call.name:
        call.flag("unknown-value", call.name)  # It is the known program only where case is ignored.
        call.name = call.name.lower()
    call.name = call.name[1:] if call.name in programs.GNU_NAMES else call.name
    if rule and call.args in (["--version"], ["--help"]) and call.name not in CHANGE_THE_SHELL:
        call.flag("build" if call.name in PROJECT_WRAPPERS else "read")
    else:
        (rule or tables.unknown)(call)
    if not call.findings:
        call.flag("read")  # A wrapper. What it starts is a call of its own.


def _is_installed(call: Call, path: str) -> bool:
    """Whether a program that is named by its path is the one that its name suggests."""
    folder = call.locate(os.path.dirname(path) or "/")
    if not folder:
        return False
    if folder.zone == PROJECT:
        return folder.real.endswith(TOOL_FOLDERS) or call.name in PROJECT_WRAPPERS
    return (folder.zone == SYSTEM and folder.real.endswith("bin")) or folder.named in os.get_exec_path()


def apply_policy(call: Call) -> None:
    policy = call.inquiry.policy
    written = " ".join(call.argv)
    # The other spellings see through `/usr/bin/pip3` and `git -C x`.
    names = (call.name, programs.usual_name(call.name))
    spellings = (written, *(" ".join([name, *call.argv[1:]]) for name in names), " ".join([call.title, *call.args]))
    if objection := policy.objection(call.part, "Bash", *spellings):
        call.findings.append(objection)
    elif approval := policy.approval(call.part, "Bash", written):
        kept = NEVER_ALLOWED if policy.allows_exactly(written) else NEVER_ALLOWED + ALLOWED_ONLY_EXACTLY
        lifted = (Verdict.UNKNOWN, Verdict.RISKY)
        remaining = [found for found in call.findings if found.verdict not in lifted or found.rule in kept]
        if len(remaining) < len(call.findings):
            call.findings = [approval, *remaining]
