from bellhop.base import config
from bellhop.base.config import Section, Setting
from bellhop.base.hints import Any
from bellhop.guard import rules


def check_patterns(patterns: list[Any]) -> str | None:
    for pattern in patterns:
        if not isinstance(pattern, str) or not pattern.strip():
            return f'{pattern!r} is not a rule. Write a pattern such as "npm install *".'
    return None


def check_denials(denials: list[Any]) -> str | None:
    for denial in denials:
        if isinstance(denial, dict) and (
            set(denial) != {"match", "advice"} or not isinstance(denial["advice"], str)
        ):
            return 'a rule with advice looks like {"match": "npm *", "advice": "use pnpm"}.'
    return check_patterns(
        [denial["match"] if isinstance(denial, dict) else denial for denial in denials]
    )


def check_rule_names(names: list[Any]) -> str | None:
    for name in names:
        if name in rules.ALWAYS_ON:
            return f'the rule "{name}" cannot be switched off.'
        if not isinstance(name, str) or name not in rules.BY_NAME:
            return config.unknown("built-in rule", str(name), rules.BY_NAME)
    return None


GUARD = Section(
    "guard",
    {
        "allow": Setting(
            [], 'Calls to approve, such as "docker compose up *".', check=check_patterns
        ),
        "ask": Setting(
            [], 'Calls that always need you, such as "git commit *".', check=check_patterns
        ),
        "deny": Setting(
            [],
            'Calls to block: a pattern, or {"match": PATTERN, "advice": TEXT}.',
            check=check_denials,
        ),
        "disabled": Setting([], "Names of built-in rules to switch off.", check=check_rule_names),
        "judged_tools": Setting(
            [], 'MCP tools that the judge may weigh, such as "mcp__docs__*".', check=check_patterns
        ),
    },
)
