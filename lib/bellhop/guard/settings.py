"""The guard's section of config.json."""

import os

from bellhop.base import config, text
from bellhop.base.config import Settings, setting
from bellhop.base.hints import Any
from bellhop.guard import rules

RULE_LISTS = ("deny", "ask", "allow")  # In order of precedence.


def check_patterns(patterns: list[Any]) -> str | None:
    for pattern in patterns:
        if not isinstance(pattern, str) or not pattern.strip():
            return f'{pattern!r} is not a rule. Write a pattern such as "npm install *".'
    return None


def check_denials(denials: list[Any]) -> str | None:
    for denial in denials:
        if not isinstance(denial, dict):
            continue
        if set(denial) != {"match", "advice"} or not isinstance(denial["advice"], str):
            return 'a rule with advice looks like {"match": "npm *", "advice": "use pnpm"}.'
    return check_patterns([pattern_of(denial) for denial in denials])


def check_rule_names(names: list[Any]) -> str | None:
    for name in names:
        if name in rules.ALWAYS_ON:
            return f'the rule "{name}" cannot be switched off.'
        if not isinstance(name, str) or name not in rules.BY_NAME:
            return config.unknown("built-in rule", str(name), rules.BY_NAME)
    return None


def check_folders(folders: list[Any]) -> str | None:
    for folder in folders:
        if not isinstance(folder, str) or not _is_whole_path(folder):
            return f"{folder!r} is not a folder's whole path. Start it with / or ~/."
        path = os.path.normpath(os.path.expanduser(folder)).rstrip("/")
        if (os.path.expanduser("~") + "/").startswith(path + "/"):
            return f"{folder!r} holds your whole home folder, which is never a project."
    return None


def check_projects(projects: dict[str, Any]) -> str | None:
    for folder, lists in projects.items():
        if not _are_rule_lists(lists):
            example = '{"allow": ["git push *"], "ask": [], "deny": []}'
            return f"the rules for {folder} must look like {example}."
        patterns = lists.get("allow", []) + lists.get("ask", [])
        if problem := check_patterns(patterns) or check_denials(lists.get("deny", [])):
            return problem
    return check_folders(list(projects))


def _is_whole_path(folder: str) -> bool:
    return (folder == "~" or folder.startswith(("/", "~/"))) and text.is_ordinary(folder)


def _are_rule_lists(lists: object) -> bool:
    if not isinstance(lists, dict):
        return False
    return all(key in RULE_LISTS and isinstance(items, list) for key, items in lists.items())


def pattern_of(item: Any) -> Any:
    """The pattern of a stored rule, which may come with advice."""
    if isinstance(item, dict):
        return item.get("match")
    return item


class GuardSettings(Settings, name="guard"):
    allow: list[str] = setting(
        [], 'Calls to approve, such as "docker compose up *".', check=check_patterns
    )
    ask: list[str] = setting(
        [], 'Calls that always need you, such as "git commit *".', check=check_patterns
    )
    deny: list[str | dict[str, str]] = setting(
        [], 'Calls to block: a pattern, or {"match": PATTERN, "advice": TEXT}.', check=check_denials
    )
    projects: dict[str, dict[str, list[Any]]] = setting(
        {}, "Your rules for one project each, from `config add --project`.", check=check_projects
    )
    folders: list[str] = setting(
        [],
        'Folders that count as part of every project, such as "~/work/lib".',
        check=check_folders,
    )
    disabled: list[str] = setting(
        [], "Names of built-in rules to switch off.", check=check_rule_names
    )
    judged_tools: list[str] = setting(
        [], 'MCP tools that the judge may weigh, such as "mcp__docs__*".', check=check_patterns
    )
