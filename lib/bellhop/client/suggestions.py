"""The allow rules that the client offers with a prompt."""

from typing import Any, NamedTuple

from bellhop.client.event import Event, field

PLACES = {
    "session": "for this session",
    "localSettings": "in this project",
    "projectSettings": "in this project's shared settings",
    "userSettings": "in every project",
}


class SuggestedRule(NamedTuple):
    tool: str
    pattern: str | None  # None stands for every call of the tool.
    destination: str  # A key of PLACES.

    @property
    def text(self) -> str:
        """As it would stand in a settings file."""
        if self.pattern is None:
            return self.tool
        return f"{self.tool}({self.pattern})"

    @property
    def place(self) -> str:
        return PLACES[self.destination]


def allow_rules(event: Event) -> list[SuggestedRule]:
    """The suggested rules, without the other suggestions, which would change the mode."""
    return [rule for suggestion in event.suggestions for rule in _rules_in(suggestion)]


def are_all_allow_rules(event: Event) -> bool:
    """False if it would take more than rules to end the prompt, such as access to a folder."""
    return all(_rules_in(suggestion) for suggestion in event.suggestions)


def updates_that_save(rules: list[SuggestedRule]) -> list[dict[str, Any]]:
    """What `replies.allow_request` takes to store these rules."""
    return [
        {
            "type": "addRules",
            "behavior": "allow",
            "destination": destination,
            "rules": [_written(rule) for rule in rules if rule.destination == destination],
        }
        for destination in dict.fromkeys(rule.destination for rule in rules)
    ]


def _rules_in(suggestion: object) -> list[SuggestedRule]:
    """None unless the suggestion only adds allow rules, and each is understood."""
    match suggestion:
        case {"type": "addRules", "behavior": "allow", "destination": str(to), "rules": [*given]}:
            if to in PLACES and all(map(_is_rule, given)):
                return [SuggestedRule(r["toolName"], r.get("ruleContent"), to) for r in given]
    return []


def _is_rule(given: object) -> bool:
    has_tool = isinstance(field(given, "toolName"), str)
    return has_tool and isinstance(field(given, "ruleContent"), str | None)


def _written(rule: SuggestedRule) -> dict[str, str]:
    if rule.pattern is None:
        return {"toolName": rule.tool}
    return {"toolName": rule.tool, "ruleContent": rule.pattern}
