from enum import IntEnum


class Verdict(IntEnum):
    """From best to worst. READ and ROUTINE are the two kinds of safe call."""

    READ = 0
    ROUTINE = 1
    UNKNOWN = 2
    RISKY = 3
    SENSITIVE = 4
    CATASTROPHIC = 5

    @property
    def label(self) -> str:
        return "safe" if self <= Verdict.ROUTINE else self.name.lower()


class Finding:
    """What one rule says about one part of a call."""

    def __init__(self, part: str, rule: str, verdict: Verdict, reason: str) -> None:
        self.part, self.rule, self.verdict, self.reason = part, rule, verdict, reason


class Assessment:
    """A call takes the verdict of its worst part."""

    def __init__(self, findings: list[Finding], problem: str = "") -> None:
        worst = max(findings, key=lambda finding: finding.verdict)
        self.findings, self.problem = findings, problem  # `problem` is a fault in a config file.
        self.part, self.rule, self.verdict, self.reason = worst.part, worst.rule, worst.verdict, worst.reason
