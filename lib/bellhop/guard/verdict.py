"""What the guard concludes: a finding for each part of a call, and the worst of them."""

from __future__ import annotations

NAMES = ("READ", "ROUTINE", "UNKNOWN", "RISKY", "DESTRUCTIVE", "SENSITIVE", "CATASTROPHIC")


class Verdict(int):
    """From best to worst. It is no IntEnum, since `enum` would add a tenth to every decision."""

    READ: Verdict  # This and ROUTINE are the two kinds of safe call.
    ROUTINE: Verdict
    UNKNOWN: Verdict
    RISKY: Verdict
    DESTRUCTIVE: Verdict
    SENSITIVE: Verdict
    CATASTROPHIC: Verdict

    @property
    def name(self) -> str:
        return NAMES[self]

    @property
    def label(self) -> str:
        return "safe" if self <= Verdict.ROUTINE else self.name.lower()

    @property
    def forces_question(self) -> bool:
        return self in (Verdict.DESTRUCTIVE, Verdict.SENSITIVE)


for rank, name in enumerate(NAMES):
    setattr(Verdict, name, Verdict(rank))


class Rule(str):
    """A rule's name, which carries its verdict and reason. They are listed in `rules`."""

    verdict: Verdict
    reason: str

    def __new__(cls, name: str, verdict: Verdict, reason: str) -> Rule:
        rule = super().__new__(cls, name)
        rule.verdict = verdict
        rule.reason = reason
        return rule


class Finding:
    """What one rule says about one part of a call."""

    def __init__(
        self, part: str, rule: Rule, verdict: Verdict, reason: str, paths: tuple[str, ...] = ()
    ) -> None:
        self.part = part
        self.rule = rule
        self.verdict = verdict
        self.reason = reason
        self.paths = paths  # The real paths that it is about.

    @property
    def label(self) -> str:
        """What to call it. What the user's own rule blocks need be no catastrophe."""
        return "denied" if self.rule == "deny-rule" else self.verdict.label
