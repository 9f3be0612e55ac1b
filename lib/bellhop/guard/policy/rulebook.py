"""The user's rules, sorted by what they are about: commands, paths and whole tools."""

from bellhop.base import files
from bellhop.base.path_names import within
from bellhop.guard.policy import mistakes, wildcards
from bellhop.guard.policy.command_rules import CommandPattern, CommandRules, CommandWords, readings
from bellhop.guard.policy.path_rules import PathRules
from bellhop.guard.policy.project import Project
from bellhop.guard.policy.sources import TIGHTENING, StoredRule
from bellhop.guard.policy.user_rule import ACCESS, UserRule
from bellhop.guard.settings import RULE_LISTS


class Rulebook:
    def __init__(self, stored: list[StoredRule], project: Project, folders: list[str]) -> None:
        """`folders` count as the project too, so relative path rules start there as well."""
        self.project = project
        self.folders = folders
        self.commands = {effect: CommandRules() for effect in RULE_LISTS}
        self.tools: dict[str, list[UserRule]] = {effect: [] for effect in RULE_LISTS}
        self.dead: list[StoredRule] = []  # Those that can never match.
        self._path_rules: list[UserRule] = []
        self._paths: dict[tuple[str, str], PathRules] = {}
        self._for_tool: dict[tuple[str, str], list[UserRule]] = {}
        self._counterparts: dict[str, list[str]] = {}
        for written in stored:
            if mistakes.describe(written.text):
                self.dead.append(written)
            else:
                self._file(UserRule(written))

    def _file(self, rule: UserRule) -> None:
        if rule.is_for_paths:
            self._path_rules.append(rule)
        if rule.is_for_commands:
            self.commands[rule.effect].add(rule)
        if rule.is_for_a_tool:
            self.tools[rule.effect].append(rule)

    def problem(self) -> str:
        """Names a deny or ask rule that can never match. The user counts on it to hold."""
        for rule in self.dead:
            if rule.effect in TIGHTENING:
                return describe_dead(rule)
        return ""

    def paths(self, effect: str, access: str) -> PathRules:
        """The rules for reading or editing. They follow links, so they are made at first need."""
        if (effect, access) not in self._paths:
            found = self._paths[effect, access] = PathRules()
            add = found.add_allowing if effect == "allow" else found.add_guarding
            for rule in self._path_rules:
                if rule.effect == effect and ACCESS[rule.tool] == access:
                    add(rule, self._bases(rule))
        return self._paths[effect, access]

    def guarding_path(self, access: str, spellings: list[str]) -> UserRule | None:
        for effect in TIGHTENING:
            for path in spellings:
                if rule := self.paths(effect, access).guarding(path):
                    return rule
        return None

    def guarding_command(self, spellings: list[CommandWords]) -> UserRule | None:
        for effect in TIGHTENING:
            for command in spellings:
                if rule := self.commands[effect].guarding(command):
                    return rule
        return None

    def asking_about(self, command: CommandWords) -> list[UserRule]:
        candidates = self.commands["ask"].candidates(command)
        return [pattern.rule for pattern in candidates if pattern.guards(command)]

    def perhaps_guarding_command(self, command: CommandWords) -> UserRule | None:
        deny, ask = self.commands["deny"], self.commands["ask"]
        return deny.perhaps_guarding(command) or ask.perhaps_guarding(command)

    def allowing_command(self, command: CommandWords, texts: list[str]) -> list[CommandPattern]:
        """The allow rules that match one of `texts`, each a spelling of the command."""
        candidates = self.commands["allow"].candidates(command)
        return [pattern for pattern in candidates if any(map(pattern.allows, texts))]

    def holds_in(self, rule: UserRule, folder: str) -> bool:
        """Whether a command in `folder` is one that the rule is for."""
        own = rule.stored.folder
        return not own or any(within(folder, twin) for twin in self._in_each_checkout(own))

    def for_tool(self, effect: str, tool: str, subject: str) -> UserRule | None:
        """A rule for a whole tool, or for its subject, such as the address of a web request."""
        if (effect, tool) not in self._for_tool:
            own = [one for one in self.tools[effect] if one.tool == tool or _names_tool(one, tool)]
            self._for_tool[effect, tool] = own
        for rule in self._for_tool[effect, tool]:
            if not rule.tool or _fits(rule, subject):
                return rule
        return None

    def guarding_for_tool(self, tool: str, command: CommandWords) -> UserRule | None:
        """A rule such as `PowerShell(npm *)`, which is for the commands of one tool."""
        for rule in self.tools["deny"] + self.tools["ask"]:
            texts = readings(rule) if rule.tool == tool else []
            if any(CommandPattern(rule, text).guards(command) for text in texts):
                return rule
        return None

    def _bases(self, rule: UserRule) -> list[str]:
        """The folders at which a relative path rule starts."""
        project = self.project
        if rule.effect == "allow":
            return self._in_each_checkout(project.root) if project.exists else []
        starts = [rule.stored.folder or project.root, project.root, project.start]
        bases = [twin for start in starts for twin in self._in_each_checkout(start)]
        return list(dict.fromkeys(bases + self.folders))

    def _in_each_checkout(self, folder: str) -> list[str]:
        if folder not in self._counterparts:
            self._counterparts[folder] = self.project.in_each_checkout(folder)
        return self._counterparts[folder]


def describe_dead(rule: StoredRule) -> str:
    return f"{files.locate(rule.file, rule.text)}: {mistakes.describe(rule.text)}"


def _names_tool(rule: UserRule, tool: str) -> bool:
    if rule.tool:
        return False
    is_its_server = rule.inner.count("__") == 1 and tool.startswith(rule.inner + "__")
    return is_its_server or wildcards.matches(rule.inner, tool)


def _fits(rule: UserRule, subject: str) -> bool:
    pattern, subject = rule.inner, wildcards.composed(subject)
    if rule.tool == "WebFetch" and pattern.startswith("domain:"):
        pattern, subject = pattern.removeprefix("domain:").lower(), _host(subject)
    if rule.effect != "allow":
        pattern, subject = pattern.lower(), subject.lower()
    return wildcards.matches_or_stops_short(pattern, subject)


def _host(address: str) -> str:
    from urllib.parse import urlsplit  # Slow to load, and only web requests need it.

    try:
        return (urlsplit(address.replace("\\", "/")).hostname or "").rstrip(".")
    except ValueError:
        return ""
