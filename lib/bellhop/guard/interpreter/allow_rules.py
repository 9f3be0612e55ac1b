"""Applies the user's allow rules: which of a call's findings each one lifts."""

import os

from bellhop.base.path_names import within
from bellhop.guard import rules
from bellhop.guard.interpreter import named_dangers
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.policy import wildcards
from bellhop.guard.policy.command_rules import CommandPattern, CommandWords
from bellhop.guard.policy.project import from_home
from bellhop.guard.policy.rulebook import Rulebook
from bellhop.guard.rulekit.call import Call, Context
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell import values

# An allow rule names a command. It does not vouch for what is unseen, nor for all that `*` matches.
NEVER_LIFTED = (rules.UNACCOUNTED, rules.UNKNOWN_VALUE)
LIFTED_ONLY_EXACTLY = (rules.READ_OUTSIDE, rules.WRITE_OUTSIDE, rules.STEERING_VARIABLE)
KEPT_BY_A_WILDCARD = NEVER_LIFTED + LIFTED_ONLY_EXACTLY
# The path rule that can lift each of these.
ACCESS_FOR_RULE = {rules.SECRET: "Read", rules.USE_SECRET: "Read", rules.SETTINGS: "Edit"}

# Options before a subcommand that change nothing of what it does, and those that pick its folder.
HARMLESS_OPTIONS = {
    "git": "-P --no-pager --no-optional-locks --literal-pathspecs",
    "make": "-s --silent --no-print-directory",
    "npm": "-s --silent --no-color",
    "pnpm": "-s --silent --no-color",
    "yarn": "-s --silent",
    "cargo": "-q --quiet --offline --locked --frozen",
    "uv": "-q --quiet --offline --no-progress",
    "poetry": "-q --quiet --no-ansi",
    "systemctl": "--no-pager",
    "aws": "--no-cli-pager",
}
FOLDER_OPTIONS = {
    "git": "-C",
    "make": "-C --directory",
    "npm": "--prefix",
    "pnpm": "-C --dir",
    "yarn": "--cwd",
    "bun": "--cwd",
    "go": "-C",
    "uv": "--directory --project",
    "poetry": "-C --directory",
    "terraform": "-chdir",
    "tofu": "-chdir",
}


def approve_command(book: Rulebook, call: Call) -> None:
    """Replaces the findings that an allow rule lifts with its approval."""
    if call.context.machine:
        return  # A rule for a command here says nothing of the same command on another machine.
    is_safe = all(finding.verdict <= Verdict.ROUTINE for finding in call.findings)
    if is_safe and call is call.context.calls[-1]:
        return  # There is nothing to lift, and it started no other program.
    for pattern in matching(book, call):
        _lift(call, pattern)
        _lift_started(call, pattern)


def matching(book: Rulebook, call: Call) -> list[CommandPattern]:
    """The allow rules that match the call, as written or without its harmless global options."""
    if not can_match(call):
        return []
    texts = {wildcards.composed(" ".join(words)) for words in (call.argv, plain_words(call))}
    found = book.allowing_command(CommandWords(call.argv, call.verbs, call.args), list(texts))
    return [pattern for pattern in found if book.holds_in(pattern.rule, _real_folder(call))]


def can_match(call: Call) -> bool:
    """No allow rule matches a word that could be anything."""
    return not any(values.UNKNOWN in word for word in call.argv)


def plain_words(call: Call) -> list[str]:
    """The call's words, less the leading options that are harmless or stay in the project."""
    program, *rest = call.argv
    while rest:
        option, equals, folder = rest[0].partition("=")
        if rest[0] in HARMLESS_OPTIONS.get(program, "").split():
            rest = rest[1:]
            continue
        if option not in FOLDER_OPTIONS.get(program, "").split():
            break
        if not equals:
            folder = "".join(rest[1:2])
        if not _stays_in_project(call, folder):
            break
        rest = rest[1:] if equals else rest[2:]
    return [program, *rest]


def lift_by_path(book: Rulebook, call: Call) -> None:
    """Lets a rule such as `Read(.env)` lift the question about the file that it names."""
    for position, finding in enumerate(call.findings):
        access = ACCESS_FOR_RULE.get(finding.rule)
        if not access or len(finding.paths) != 1:
            continue
        for rule in book.paths("allow", access).allowing(finding.paths[0]):
            if _can_lift(call, finding) and named_dangers.spells_out(
                call, finding.rule, rule.inner
            ):
                call.findings[position] = rule.finding(call.part, finding.paths)


def _can_lift(call: Call, finding: Finding) -> bool:
    if call.context.policy.problem or named_dangers.is_beyond_rules(call, finding):
        return False
    return finding.rule == rules.SETTINGS or not passes_files_on(call)


def passes_files_on(call: Call) -> bool:
    """`Read(.env)` is about reading the file, and not about sending or committing it."""
    if any(finding.rule == rules.LOCAL_GIT for finding in call.findings):
        return True
    receivers = [call, *(other for other in call.context.calls if other.stdin)]
    return any(_may_send(finding) for other in receivers for finding in other.findings)


def _may_send(finding: Finding) -> bool:
    """A command's allow rule has taken the place of the findings that would tell."""
    is_allowed_command = finding.rule == rules.ALLOW_RULE and not finding.paths
    return is_allowed_command or finding.rule in (rules.NETWORK, rules.REMOTE)


def allows_loss(book: Rulebook, context: Context, path: str) -> bool:
    """Whether each call that endangers `path` has an allow rule that is exact or names it."""
    calls = [call for call in context.calls if _endangers(call, path)]
    return bool(calls) and all(_may_lose(book, call, path) for call in calls)


def _endangers(call: Call, path: str) -> bool:
    own = [os.path.realpath(hazard.path) for hazard in call.hazards]
    return any(within(path, one) or within(one, path) for one in own)


def _may_lose(book: Rulebook, call: Call, path: str) -> bool:
    if call.context.policy.problem:
        return False
    return any(
        pattern.is_exact or named_dangers.word_for_folder(call, pattern, path)
        for pattern in matching(book, call)
    )


def _lift(call: Call, pattern: CommandPattern) -> None:
    named = [finding for finding in call.findings if _is_named(call, pattern, finding)]
    named_paths = {path for finding in named for path in finding.paths}
    remaining = [
        finding
        for finding in call.findings
        if finding not in named and not _is_plainly_lifted(pattern, finding, named_paths)
    ]
    if len(remaining) < len(call.findings):
        call.findings = [pattern.rule.finding(call.part), *remaining]


def _is_named(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    # A file that cannot be read may hold a deny rule for this very call.
    if finding.verdict <= Verdict.RISKY or call.context.policy.problem:
        return False
    return named_dangers.is_named(call, pattern, finding)


def _is_plainly_lifted(pattern: CommandPattern, finding: Finding, named_paths: set[str]) -> bool:
    if finding.verdict not in (Verdict.UNKNOWN, Verdict.RISKY) or finding.rule in NEVER_LIFTED:
        return False
    if finding.rule in LIFTED_ONLY_EXACTLY and not pattern.is_exact:
        return not named_paths.isdisjoint(finding.paths)
    return True


def _lift_started(call: Call, pattern: CommandPattern) -> None:
    """Lifts the programs that the call starts, as far as the rule spells them out.

    `sudo apt-get *` does so for apt-get, and `sudo *` does not. An exact rule spells out all that
    it starts, such as the deletions of `find -delete`, but not what is piped to it.
    """
    for inner in _started_by(call):
        is_stopped = any(
            found.rule in (rules.DENY_RULE, rules.ASK_RULE) for found in inner.findings
        )
        if is_stopped or not can_match(inner):
            continue
        if words := _words_for(inner, call, pattern):
            _lift(inner, CommandPattern(pattern.rule, " ".join(words), words))


def _words_for(inner: Call, call: Call, pattern: CommandPattern) -> list[str]:
    start = len(call.argv) - len(inner.argv)
    is_tail = start > 0 and call.argv[start:] == inner.argv
    if is_tail and pattern.words[: start + 1] == call.argv[: start + 1]:
        return pattern.words[start:]
    if pattern.is_exact and (call.name == "find" or _is_spelled_in(inner, call)):
        return inner.argv + call.argv[1:]
    return []


def _is_spelled_in(inner: Call, call: Call) -> bool:
    text = " ".join(call.argv[1:])
    return all(word in text or from_home(word) in text for word in inner.argv)


def _started_by(call: Call) -> list[Call]:
    """While a call is being examined, all later ones are its own."""
    started = []
    for later in reversed(call.context.calls):
        if later is call:
            break
        started.append(later)
    return started[::-1]


def _stays_in_project(call: Call, folder: str) -> bool:
    """A handler may or may not have moved the call into `folder`, so both must be the project."""
    places = [call.context.places.locate(path, call.cwd) for path in (".", folder)]
    return all(place and place.zone == PROJECT for place in places)


def _real_folder(call: Call) -> str:
    place = call.context.places.locate(".", call.cwd)
    return place.real if place else ""
