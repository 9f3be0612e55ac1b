"""Decides whether an allow rule's own words name a danger, which lifts the question about it.

The words are examined as a command of their own. If that has the same finding, they name it.
"""

import os

from bellhop.base import config, paths
from bellhop.base.path_names import within
from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.policy import wildcards
from bellhop.guard.policy.command_rules import CommandPattern
from bellhop.guard.policy.policy import Policy
from bellhop.guard.policy.project import RULE_FILE
from bellhop.guard.policy.user_rule import with_home
from bellhop.guard.rulekit import protection
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Rule, Verdict

# In a folder that does not exist, no script, branch or file can add a danger to the words' own.
NOWHERE = "/nonexistent/folder"
FILLER = "something"
ABOUT_A_FILE = (rules.SECRET, rules.USE_SECRET, rules.SETTINGS)
# With one of these, a force push also deletes what it does not name.
DELETING_OPTIONS = {"--mirror", "--prune"}
OWN_FILES = ("bellhop", "bellhop/policy.md", "bellhop/slack.json", "permission.log")


def is_named(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    """Whether the words of a rule that matches the call name what the finding is about."""
    if is_beyond_rules(call, finding) or _may_hide_more(call, pattern, finding):
        return False
    if finding.paths:
        return all(_names_path(call, pattern, finding, path) for path in finding.paths)
    return any(
        _is_same_danger(finding, own)
        for words in _sample_commands(call, pattern)
        for own in findings_of(call, words, NOWHERE)
    )


def is_beyond_rules(call: Call, finding: Finding) -> bool:
    """Whether no rule can lift it: a catastrophe but sudo, a key, or Bellhop's own settings."""
    if finding.verdict == Verdict.CATASTROPHIC:
        return finding.rule != rules.SUDO
    if finding.rule in (rules.LIMIT, rules.ASK_RULE, rules.USERS_COMMAND):
        return True
    if finding.rule == rules.SETTINGS and _may_change_bellhop(call):
        return True
    return any(
        protected.is_private_key(path.lower()) or _is_bellhops_own(call, path)
        for path in finding.paths or _files_among_words(call, finding)
    )


def spells_out(call: Call, rule: Rule, written: str) -> bool:
    """Whether a path that matches is one file, or else a pattern for secrets or settings as such.

    `.env*` and `~/.aws/*` are. `config/*` is not, though it may match a secret.
    """
    written = with_home(written)
    if written.endswith("/"):
        written += "*"
    if "*" not in written:
        return True
    samples = [written.replace("*", filling) for filling in ("", "x")]
    if rule != rules.SETTINGS:
        return any(protected.is_secret("/" + sample.lower().lstrip("/")) for sample in samples)
    place = call.context.places.locate(samples[-1], call.context.places.root or call.cwd)
    return place is not None and protection.is_settings(call, place)


def word_for_folder(call: Call, pattern: CommandPattern, path: str) -> str:
    """The rule's word for `path`, or for a folder that holds it."""
    for word in pattern.words[1:]:
        whole = _real_pattern(call, word)
        if whole and (wildcards.matches_or_stops_short(whole, path) or within(path, whole)):
            return word
    return ""


def _real_pattern(call: Call, word: str) -> str:
    """A word as a whole path. Empty if it names no folder, as `*`, `./*` and `~/*` do not."""
    spelled, star, _ = word.partition("*")
    if star and not spelled.strip("./"):
        return ""
    folder = os.path.dirname(spelled) if star else word
    place, here = call.locate(folder or "."), call.locate(".")
    if not place or call.context.places.is_vital(place):
        return ""
    if not word.startswith("/") and not (here and here.zone == PROJECT):
        return ""  # `rm -rf build` was written for the project, and not for wherever `cd` leads.
    return os.path.join(place.real, word[len(folder) :].strip("/")).rstrip("/")


def _names_path(call: Call, pattern: CommandPattern, finding: Finding, path: str) -> bool:
    if finding.rule in ABOUT_A_FILE:
        word = _word_for_file(call, pattern, finding, path)
    else:
        word = word_for_folder(call, pattern, path)
    if not word:
        return False
    if pattern.is_exact or finding.rule in ABOUT_A_FILE:
        return True
    # `sqlite3 app.db *` names a file, but not what may be done to it.
    words = [path if own == word else own for own in pattern.words if own != "*"]
    return any(own.rule == finding.rule for own in findings_of(call, words, call.cwd))


def _word_for_file(call: Call, pattern: CommandPattern, finding: Finding, path: str) -> str:
    for word in pattern.words[1:]:
        written = word.rpartition("=")[2].removeprefix("@")  # As in `--data=@.env`.
        for spelling in (written, written.rstrip("/") + "/*"):
            place = call.locate(spelling) if written else None
            if (
                place
                and wildcards.matches(place.real, path)
                and spells_out(call, finding.rule, spelling)
            ):
                return word
    return ""


def _may_hide_more(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    """Whether a `*` may stand for another loss than the one that the finding tells of."""
    if pattern.is_exact:
        return False
    if _count_statements(call.argv) > _count_statements(pattern.words):
        return True  # `psql -c 'TRUNCATE *'` does not name what follows a semicolon.
    if DELETING_OPTIONS.intersection(call.argv).difference(pattern.words):
        return True
    if finding.rule != rules.LOSE_FILES:
        return not finding.paths and _has_other_targets(call, pattern, finding)
    return _deletes_elsewhere(call, pattern, finding)


def _deletes_elsewhere(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    # Of many deletions, only the first few get a finding.
    places = [call.locate(hazard.path) for hazard in call.hazards]
    return not finding.paths or not all(
        place and (place.zone == PROJECT or word_for_folder(call, pattern, place.real))
        for place in places
    )


def _has_other_targets(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    """A rule for the branch `fix/*`, or for `fix` with any options, does not name `main`."""
    named = _targets_named(call, pattern, finding)
    if not named:
        return False
    given = _words(call, call.argv)
    for position, word in enumerate(given):
        is_value = given[position - 1].startswith("-") and word not in finding.reason
        is_covered = any(wildcards.matches(one, word) for one in named)
        if not (word.startswith("-") or is_value or is_covered):
            return True
    return False


def _targets_named(call: Call, pattern: CommandPattern, finding: Finding) -> list[str]:
    """The rule's words, if it is about some targets only. Empty if it is about any."""
    named = [word for word in _words(call, pattern.words) if not word.startswith("-")]
    if pattern.words[-1] == "*" and _ends_with_a_target(call, pattern, finding):
        return named[:-1]
    # The `*` of `terraform destroy*` is there for the arguments, and narrows no name.
    if any("*" in word and word.rstrip("*") not in call.argv[:3] for word in named):
        return named
    return []


def _ends_with_a_target(call: Call, pattern: CommandPattern, finding: Finding) -> bool:
    """Whether the word before the last `*` is what would be lost. Another word is tried there."""
    start = pattern.words[:-2]
    if not start or pattern.words[-2].startswith("-") or finding.verdict != Verdict.DESTRUCTIVE:
        return False
    reasons = [
        own.reason
        for own in findings_of(call, [*start, FILLER], NOWHERE)
        if own.rule == finding.rule
    ]
    return any(word.rstrip(",.").endswith(FILLER) for word in " ".join(reasons).split())


def _words(call: Call, words: list[str]) -> list[str]:
    """With each side of a refspec, and each word of a quoted statement, by itself."""
    text = " ".join(words)
    if call.name == "git":
        text = text.replace(":", " ")
    return text.split()


def _count_statements(words: list[str]) -> int:
    text = " ".join(word.strip().rstrip(";") for word in words)
    return sum(map(text.count, ";&|"))


def _sample_commands(call: Call, pattern: CommandPattern) -> list[list[str]]:
    """The rule as commands, with nothing and with a plain word in place of each `*`."""
    if pattern.is_exact:
        return [call.argv]
    without = [word.replace("*", "") for word in pattern.words if word != "*"]
    with_word = [word.replace("*", FILLER) for word in pattern.words]
    samples = (without, with_word, _spelled_start(call, pattern))
    return [words for words in samples if words and words[0]]


def _spelled_start(call: Call, pattern: CommandPattern) -> list[str]:
    """The rule up to its `*`, split as in the call: `psql -c DROP TABLE *` has no quotes."""
    start = " ".join(pattern.words).partition("*")[0]
    if not " ".join(call.argv).startswith(start):
        return []
    words = "\0".join(call.argv)[: len(start)].split("\0")
    return [*words[:-1], words[-1] + FILLER]


def findings_of(call: Call, words: list[str], cwd: str) -> list[Finding]:
    """What the built-in rules find in other words, beside `call`."""
    context = call.context.apart()
    context.policy = Policy()
    context.examine(words, cwd)
    return context.findings()


def _is_same_danger(finding: Finding, own: Finding) -> bool:
    if own.rule != finding.rule:
        return False
    if finding.rule in ABOUT_A_FILE:
        return wildcards.matches(own.reason.replace(FILLER, "*"), finding.reason)
    if finding.verdict == Verdict.DESTRUCTIVE:
        # "would overwrite" is another danger than "would delete".
        return own.reason.split()[:2] == finding.reason.split()[:2]
    return True


def _files_among_words(call: Call, finding: Finding) -> list[str]:
    """What a finding that names no path may be about."""
    if finding.rule not in ABOUT_A_FILE:
        return []
    return [place.real for place in map(call.locate, call.argv[1:]) if place]


def _may_change_bellhop(call: Call) -> bool:
    is_plugin_command = call.name == "claude" and any(w.startswith("plugin") for w in call.argv)
    return is_plugin_command or any("bellhop" in word.lower() for word in call.argv)


def _is_bellhops_own(call: Call, path: str) -> bool:
    """Its settings, checkpoints or code, or a folder that holds them."""
    own = [config.path(), os.path.join(paths.claude_dir(), "plugins")]
    own += [paths.hooks_file(name) for name in OWN_FILES]
    if book := call.context.policy.rulebook:
        rule_files = [os.path.join(folder, RULE_FILE) for folder in book.project.rule_folders()]
        own += filter(os.path.exists, rule_files)
    path = path.lower()
    for one in map(str.lower, map(os.path.realpath, own)):
        if within(path, one) or within(one, path):
            return True
    return path.endswith("/" + RULE_FILE)
