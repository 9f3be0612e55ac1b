"""Checks that gh can serve the CI band in this project."""

import os
import re

from bellhop.base import git, programs
from bellhop.doctor import installation
from bellhop.doctor.diagnosis import Diagnosis

GITHUB = "github.com"
SECONDS = 10
# The host in `https://user@host/…`, `ssh://git@host:22/…` or `git@host:…`, from `git remote -v`.
REMOTE_HOST = re.compile(r"\t(?:[\w+]+://)?(?:[^\s/]*@)?(\w[\w.-]*)[:/]")
INSTALL = (
    "Install it from https://cli.github.com, or run `claude plugin disable gh-ci-status@bellhop`."
)


def check_gh() -> Diagnosis:
    host = project_host()
    found = _check_login(host or os.environ.get("GH_HOST") or GITHUB)
    if found.status == "fail" and not host:
        return Diagnosis("off", f"{found.detail}, but this folder has no GitHub remote")
    return found


def project_host() -> str | None:
    """The GitHub host of the first of this project's remotes that has one."""
    listing = git.run(installation.project(), "remote", "-v", seconds=SECONDS) or b""
    for host in REMOTE_HOST.findall(listing.decode(errors="replace").lower()):
        # People name their SSH aliases like `github-work` or `github.com-work`.
        if GITHUB in host or ("github" in host and "." not in host):
            return GITHUB
        if "github" in host or host.endswith(".ghe.com") or host == os.environ.get("GH_HOST"):
            return str(host)
    return None


def _check_login(host: str) -> Diagnosis:
    if not programs.available("gh"):
        return Diagnosis("fail", "the CI band needs gh, which is not on your PATH", INSTALL)
    # Unless it is narrowed, this fails when any stored account is stale.
    status = ["gh", "auth", "status", "--hostname", host]
    done = programs.run([*status, "--active"], SECONDS, cwd="/")
    if "unknown flag" in done.err:  # Before version 2.57.
        done = programs.run(status, SECONDS, cwd="/")
    if done.code == programs.TIMED_OUT:
        fix = "Check the network, then run `gh auth status`."
        return Diagnosis("fail", f"gh did not answer in {SECONDS} s", fix)
    if done.code:
        fix = "Run `gh auth status`, then `gh auth login`."
        return Diagnosis("fail", f"gh is logged out of {host}, or cannot reach it", fix)
    return Diagnosis("ok", f"logged in to {host}")
