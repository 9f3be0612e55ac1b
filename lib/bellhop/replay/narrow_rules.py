"""Finds the narrow allow rules that would approve a call.

A narrow rule names a subcommand, a script of the project or a folder. It never leaves open which
code runs, which host is reached or what is deleted, and it never lifts a question.
"""

import os
import shlex

from bellhop.base import secrets
from bellhop.base.path_names import within
from bellhop.guard import rules
from bellhop.guard.assess import Assessment
from bellhop.guard.interpreter import allow_rules, named_dangers
from bellhop.guard.policy import mistakes
from bellhop.guard.policy.project import Project, from_home
from bellhop.guard.programs import index
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell import values

MAX_WORDS = 6
MAX_LENGTH = 200
# The rule's own words must fall under one of these. The others say too little of what will happen.
PROPOSED = {
    rules.UNKNOWN,
    rules.PROJECT_CODE,
    rules.GIT_HISTORY,
    rules.REMOTE,
    rules.INSTALL,
    rules.SYSTEM,
    rules.RISKY_SCRIPT,
}
REPEATABLE = {rules.REMOTE, rules.NETWORK, rules.SYSTEM, rules.UNKNOWN}
# What follows one of these words says what is run, so a rule must go on to name it.
RUNNERS = set(
    """run run-script exec x dlx -m python node bash sh zsh ruby deno bun tsx
    ts-node npx bunx uvx pipx make just task scala kotlin luajit pypy ipython fish""".split()
)
RUN_THE_PROJECT = {("cargo", "run"), ("dotnet", "run"), ("flutter", "run")}
# Each of these only picks a group of subcommands.
GROUPS = set(
    """compose mod tool pip remote worktree submodule stash bisect notes lfs volume image container
    network system buildx cache db rollout workspace services""".split()
)
# No rule with one of these words is narrow, whatever follows.
BOUNDLESS = set(
    """api eval shell console ssh scp rsync sftp curl wget rm rmi delete destroy drop prune
    purge uninstall remove kill secret secrets config auth login token -c -e - psql mysql
    sqlite3 redis-cli mongosh tmux screen xargs mongo sqlcmd sqlplus cqlsh clickhouse-client
    ansible sshpass mosh nc socat telnet wsl""".split()
)
# After these, `exec` and `run` take any command.
CONTAINERS = {"docker", "podman", "docker-compose", "kubectl", "oc", "nerdctl"}
# Each word of these programs' first two only picks a group of commands.
TWO_VERBS = {"gh", "glab", "aws", "az", "gcloud", "wrangler", "doctl", "stripe", "supabase"}
LANGUAGES = ("python", "javascript", "ruby", "go", "rust", "jvm", "dotnet", "elixir")
ACCESS_FOR_RULE = {rules.READ_OUTSIDE: "Read", rules.EDIT: "Edit"}


class NarrowRules:
    """Works out the rules for the calls of one project, and remembers what it has tried."""

    def __init__(self) -> None:
        self._own_findings: dict[tuple[str, ...], list[Finding]] = {}
        self.effects: dict[str, str] = {}  # For each rule, what it lets through.

    def for_call(self, assessment: Assessment) -> frozenset[str]:
        """The rules that together approve the whole call. Empty if narrow ones cannot."""
        if assessment.verdict not in (Verdict.UNKNOWN, Verdict.RISKY):
            return frozenset()
        if assessment.context.doubts or assessment.problem:
            return frozenset()
        needed: set[str] = set()
        for call in assessment.calls:
            found = self._for_part(call)
            if found is None:
                return frozenset()
            needed |= found
        return frozenset(needed)

    def _for_part(self, call: Call) -> set[str] | None:
        """None if no narrow rule will do."""
        needed = set()
        others = []
        for finding in in_the_way(call):
            if rule := self._for_path(call, finding):
                needed.add(rule)
            else:
                others.append(finding)
        if not others:
            return needed
        if any(finding.rule in allow_rules.KEPT_BY_A_WILDCARD for finding in others):
            return None
        if call.is_program:
            rule = self._for_command(call) or self._for_very_words(call, others)
        else:
            rule = self._for_assignment(call, others)
        return needed | {rule} if is_sound(rule) else None

    def _for_path(self, call: Call, finding: Finding) -> str:
        access = ACCESS_FOR_RULE.get(finding.rule)
        if not access or len(finding.paths) != 1:
            return ""
        if access == "Edit":
            folder = _folder_to_edit(finding.paths[0], call.context.places.root or "")
        else:
            folder = _folder_to_read(finding.paths[0])
        rule = f"{access}({folder}/*)"
        if rule in self.effects:
            return rule
        if not folder or not is_sound(rule) or "*" in folder:
            return ""
        if named_dangers.spells_out(call, rules.SECRET, folder + "/*"):
            return ""
        self.effects[rule] = f"{access.lower()}s files in {folder}"
        return rule

    def _for_assignment(self, call: Call, findings: list[Finding]) -> str:
        name, equals, _ = call.argv[0].partition("=")
        if not equals or any(finding.rule != rules.UNKNOWN_VARIABLE for finding in findings):
            return ""
        self.effects[f"{name}=*"] = f"sets {name} to any value"
        return f"{name}=*"

    def _for_command(self, call: Call) -> str:
        """The fewest words that are narrow, and that need a rule by themselves.

        That is `git commit --amend *`, since `git commit *` would cover `--no-verify` too.
        """
        if not allow_rules.can_match(call):
            return ""
        words = allow_rules.plain_words(call)
        for count in range(_fewest_words(call, words), min(len(words), MAX_WORDS) + 1):
            start = words[:count]
            if not _are_plain(start):
                return ""
            if _names_what_happens(start) and (own := self._findings_of(call, start)):
                return self._rule_from(start, own)
        return ""

    def _for_very_words(self, call: Call, findings: list[Finding]) -> str:
        """An exact rule, for a call such as `ssh web 'systemctl status nginx'` that recurs."""
        if call.stdin or call.hazards or not all(found.rule in REPEATABLE for found in findings):
            return ""
        # Without a command or an address, a client such as ssh or psql runs what it is piped.
        if not any(" " in word or "://" in word for word in call.args):
            return ""
        if not BOUNDLESS.isdisjoint(" ".join(call.args).lower().split()[:MAX_WORDS]):
            return ""
        rule = exact_rule(call)
        self.effects[rule] = "this very command"
        return rule

    def _rule_from(self, words: list[str], own: list[Finding]) -> str:
        # A checkpoint keeps each branch, and the commits stay.
        proposed = PROPOSED | {rules.DELETE} if words[:2] == ["git", "branch"] else PROPOSED
        if not all(finding.rule in proposed for finding in own):
            return ""
        rule = " ".join([*map(from_home, words), "*"])
        self.effects[rule] = max(own, key=lambda finding: finding.verdict).reason
        return rule

    def _findings_of(self, call: Call, words: list[str]) -> list[Finding]:
        """What is not safe in the words alone, and any question that they would lift."""
        key = (call.cwd, *words)
        if key not in self._own_findings:
            own = named_dangers.findings_of(call, words, call.cwd)
            found = [finding for finding in own if finding.verdict > Verdict.ROUTINE]
            for sample in (words, [*words, "x"]):
                own = named_dangers.findings_of(call, sample, named_dangers.NOWHERE)
                found += [finding for finding in own if finding.verdict > Verdict.RISKY]
            self._own_findings[key] = found
        return self._own_findings[key]


def in_the_way(call: Call) -> list[Finding]:
    """The findings that keep a part from being approved."""
    return [finding for finding in call.findings if finding.verdict > Verdict.ROUTINE]


def exact_rule(call: Call) -> str:
    """The call's own words as a rule. Empty if one is not known, or has a `*`."""
    if not values.is_known("".join(call.argv)) or any("*" in word for word in call.argv):
        return ""
    return " ".join(map(_as_typed, call.argv))


def _as_typed(word: str) -> str:
    short = from_home(word)
    return short if shlex.quote(word) == word else shlex.quote(short)


def is_sound(rule: str) -> bool:
    """Whether a rule can be shown and stored: it is short, has no secret, and can match."""
    if not 0 < len(rule) <= MAX_LENGTH or not rule.isprintable():
        return False
    return secrets.mask(rule) == rule and not mistakes.describe(rule)


def _fewest_words(call: Call, words: list[str]) -> int:
    if words[0] in TWO_VERBS:
        return 3
    if index.family_of(call.name) and "/" not in words[0]:
        return max(2, 1 + len(call.verbs))
    # An unknown program may start what it is given, as valgrind does, so the rule must name that.
    for count, word in enumerate(words[1:], 2):
        if word.startswith("./") or _is_a_runner(word):
            return count
    has_verb = "".join(words[1:2]).isalpha()
    return 2 if has_verb else 1


def _is_a_runner(word: str) -> bool:
    """Whether a word is a program that runs code, such as `python3` or `pytest`."""
    return index.family_of(word) in LANGUAGES or word in ("bash", "sh", "zsh", "make")


def _names_what_happens(words: list[str]) -> bool:
    """`npm run` and `conda run -n base` do not. `npm run dev` and `git commit --amend` do."""
    names = [index.usual_name(os.path.basename(words[0])), *words[1:]]
    if tuple(names[:2]) in RUN_THE_PROJECT:
        return True
    # An option's value, as in `docker compose -f dev.yml`, leaves the subcommand open.
    has_option = any(name.startswith("-") and name != "-m" for name in names[-2:])
    if names[-1] in GROUPS or (has_option and not _is_git_subcommand(names)):
        return False
    return _names_what_runs(names)


def _is_git_subcommand(names: list[str]) -> bool:
    return names[0] == "git" and not names[1].startswith("-")


def _names_what_runs(names: list[str]) -> bool:
    for position in reversed(range(len(names))):
        if names[position] in RUNNERS:
            return position + 1 < len(names) and not names[position + 1].startswith("-")
    return True


def _are_plain(words: list[str]) -> bool:
    names = {os.path.basename(words[0]), *words[1:]}
    if not BOUNDLESS.isdisjoint(names):
        return False
    if words[0] in CONTAINERS and not names.isdisjoint(("exec", "run", "cp")):
        return False
    return all(shlex.quote(word) == word for word in words)


def _folder_to_edit(path: str, root: str) -> str:
    """The project's top folder that holds `path`, unless it is a hidden one."""
    top, slash, _ = path.removeprefix(root + "/").partition("/")
    return top if root and within(path, root) and slash and top[0] != "." else ""


def _folder_to_read(path: str) -> str:
    """The other repository or the folder that holds `path`, unless it is near the top."""
    folder = path if os.path.isdir(path) else os.path.dirname(path)
    project = Project(folder)  # A repository that holds the home folder does not count.
    if not project.exists:
        return ""
    folder = from_home(project.root).partition("/.")[0]
    is_private = folder.startswith(("~/Library", "/proc", "/dev", "/var"))
    return folder if folder.count("/") >= 2 and not is_private else ""
