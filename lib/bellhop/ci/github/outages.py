"""Why gh failed, what to tell the user, and when to try again."""

from typing import NamedTuple

from bellhop.base import programs, text
from bellhop.base.errors import BellhopError
from bellhop.ci.records import Outage


class OutageCause(NamedTuple):
    """A way in which gh fails. The delay before the next try doubles with each failure."""

    fix: str
    signs: tuple[str, ...]  # In gh's error, in lower case.
    first_delay: int
    longest_delay: int


NO_REMOTE = "no GitHub remote"
MISSING = "gh is not installed"
LOGGED_OUT = "gh is logged out"
REFUSED = "GitHub refused the login"
LIMITED = "rate-limited"
NOT_FOUND = "not found on GitHub"
OFFLINE = "GitHub is unreachable"
OTHER = "gh failed"

# The first match wins: several of gh's errors also suggest `gh auth login`.
CAUSES = {
    NO_REMOTE: OutageCause(
        fix="Add one with `git remote add`.",
        signs=("known github host", "no git remotes"),
        first_delay=60,
        longest_delay=900,
    ),
    MISSING: OutageCause(
        fix="Install it from https://cli.github.com.",
        signs=("could not start: not found",),
        first_delay=5,
        longest_delay=30,
    ),
    LIMITED: OutageCause(
        fix="Polling resumes when the limit resets.",
        signs=("rate limit", "http 429"),
        first_delay=60,
        longest_delay=900,
    ),
    REFUSED: OutageCause(
        fix="Run `gh auth status`, then `gh auth login`.",
        signs=("http 401", "http 403"),
        first_delay=30,
        longest_delay=300,
    ),
    LOGGED_OUT: OutageCause(
        fix="Run `gh auth login`.",
        signs=("gh auth login", "gh_token"),
        first_delay=5,
        longest_delay=30,
    ),
    NOT_FOUND: OutageCause(
        fix="Check that it exists and that you may see it.",
        signs=("http 404", "resolve to a repository"),
        first_delay=60,
        longest_delay=900,
    ),
    OFFLINE: OutageCause(
        fix="Check the network.",
        signs=("connect", "dial ", "timeout", "did not finish", "http 5", "tls", "eof"),
        first_delay=15,
        longest_delay=120,
    ),
    OTHER: OutageCause(
        fix="Try `gh run list` by hand.",
        signs=("",),
        first_delay=15,
        longest_delay=120,
    ),
}
NEED_THE_USER = (NO_REMOTE, MISSING, LOGGED_OUT, REFUSED, NOT_FOUND)
SELF_EXPLANATORY = (NO_REMOTE, MISSING, LOGGED_OUT)
LONGEST_RESET = 3600  # The longest wait for the reset time that GitHub names.


class GhError(BellhopError):
    def __init__(self, cause: str, detail: str = "", retry_after: float = 0) -> None:
        self.cause, self.detail, self.retry_after = cause, detail, retry_after
        super().__init__(explain(Outage(cause, detail)))


def diagnose(result: programs.Result, retry_after: float = 0) -> GhError:
    error = result.err.lower()
    cause = next(
        name for name, cause in CAUSES.items() if any(sign in error for sign in cause.signs)
    )
    return GhError(cause, text.one_line(result.err.strip().partition("\n")[0], 120), retry_after)


def prolong(outage: Outage, error: GhError, now: float) -> Outage:
    """Adds one more failure to an outage, or starts one, and sets the delay."""
    cause = CAUSES[error.cause]
    failures = outage.failures + 1 if error.cause == outage.cause else 1
    delay = min(cause.first_delay * 2 ** min(failures - 1, 10), cause.longest_delay)
    delay = max(delay, min(error.retry_after, LONGEST_RESET))
    return Outage(error.cause, error.detail, outage.since or now, failures, delay)


def explain(outage: Outage) -> str:
    fix = CAUSES.get(outage.cause, CAUSES[OTHER]).fix
    if outage.detail and outage.cause not in SELF_EXPLANATORY:
        return f"{outage.cause} ({outage.detail}). {fix}"
    return f"{outage.cause}. {fix}"
