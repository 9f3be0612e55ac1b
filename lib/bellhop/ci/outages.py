"""Why gh failed, what to tell the user, and when to try again."""

from typing import NamedTuple

from bellhop.base import programs, secrets, text
from bellhop.base.errors import BellhopError
from bellhop.ci import replies
from bellhop.ci.records import Outage


class Cause(NamedTuple):
    fix: str
    signs: tuple[str, ...]  # In gh's error, in lower case.
    first_delay: int = 15
    longest_delay: int = 120


NO_REMOTE, MISSING, LOGGED_OUT = "no GitHub remote", "gh is not installed", "gh is logged out"
REFUSED, LIMITED, NOT_FOUND = "GitHub refused the login", "rate-limited", "not found on GitHub"
OFFLINE, OTHER = "GitHub is unreachable", "gh failed"

# The first match wins: several of gh's errors also suggest `gh auth login`.
CAUSES = {
    NO_REMOTE: Cause("Add one with `git remote add`.", ("known github host", "no git remotes"), 60, 900),
    MISSING: Cause("Install it from https://cli.github.com.", ("could not start: not found",), 5, 30),
    LIMITED: Cause("Polling resumes when the limit resets.", ("rate limit", "http 429"), 60, 900),
    REFUSED: Cause("Run `gh auth status`, then `gh auth login`.", ("http 401", "http 403"), 30, 300),
    LOGGED_OUT: Cause("Run `gh auth login`.", ("gh auth login", "gh_token"), 5, 30),
    NOT_FOUND: Cause("Check that it exists and that you may see it.", ("http 404", "resolve to a repository"), 60, 900),
    OFFLINE: Cause("Check the network.", ("connect", "dial ", "timeout", "did not finish", "http 5", "tls", "eof")),
    OTHER: Cause("Try `gh run list` by hand.", ("",)),
}
NEED_THE_USER = (NO_REMOTE, MISSING, LOGGED_OUT, REFUSED, NOT_FOUND)
LONGEST_RESET = 3600


class GhError(BellhopError):
    def __init__(self, cause: str, detail: str = "", retry_after: float = 0) -> None:
        self.cause, self.detail, self.retry_after = cause, detail, retry_after
        super().__init__(explain(Outage(cause, detail)))


def diagnose(result: programs.Result, retry_after: float = 0) -> GhError:
    error = result.err.lower()
    cause = next(name for name, cause in CAUSES.items() if any(sign in error for sign in cause.signs))
    return GhError(cause, text.shorten(secrets.mask(replies.line(result.err)), 120), retry_after)


def prolong(outage: Outage, error: GhError, now: float) -> Outage:
    cause = CAUSES[error.cause]
    failures = outage.failures + 1 if error.cause == outage.cause else 1
    delay = min(cause.first_delay * 2 ** min(failures - 1, 10), cause.longest_delay)
    delay = max(delay, min(error.retry_after, LONGEST_RESET))
    return Outage(error.cause, error.detail, outage.since or now, failures, delay)


def explain(outage: Outage) -> str:
    detail = f" ({outage.detail})" if outage.detail and outage.cause not in (NO_REMOTE, MISSING, LOGGED_OUT) else ""
    return f"{outage.cause}{detail}. {CAUSES.get(outage.cause, CAUSES[OTHER]).fix}"
