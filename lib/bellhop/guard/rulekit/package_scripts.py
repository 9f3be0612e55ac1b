"""Looks inside package.json, because a script called `build` may also publish."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress

from bellhop.guard import rules
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Finding, Verdict


def folders_above(call: Call) -> Iterator[str]:
    """The call's folder and those that hold it, as far as the project goes."""
    path = call.cwd
    while (place := call.locate(path)) and place.zone == PROJECT:
        yield place.real
        path = os.path.dirname(place.real)


def nearest(call: Call) -> str:
    return next(
        (folder for folder in folders_above(call) if os.path.isfile(f"{folder}/package.json")),
        call.cwd,
    )


def scripts(folder: str) -> dict[str, object]:
    if os.path.isfile(file := f"{folder}/package.json"):
        with (
            suppress(OSError, ValueError, TypeError, KeyError, RecursionError),
            open(file, "rb") as opened,
        ):
            return dict(json.load(opened)["scripts"])
    return {}


def examine(call: Call, name: str, in_workspaces: bool = False) -> None:
    for folder in [nearest(call), *(_workspaces(call) if in_workspaces else ())]:
        if (folder, name) in call.context.scripts_seen:
            continue
        call.context.scripts_seen.add((folder, name))
        inner = call.context.apart()
        defined = scripts(folder)
        for key in defined.keys() & {name, f"pre{name}", f"post{name}"}:
            inner.follow(str(defined[key]), folder)
        for finding in filter(_is_beyond_routine, inner.findings()):
            call.flag(rules.RISKY_SCRIPT, f"{name}, which runs {finding.part},")


def _is_beyond_routine(finding: Finding) -> bool:
    """Scripts clear and rewrite their own output all the time, so most deleting and editing is let be."""
    discards_work = finding.rule == rules.DELETE and finding.part.startswith("git ")
    is_disaster = finding.verdict == Verdict.CATASTROPHIC and finding.rule != rules.DENY_RULE
    return finding.rule in (rules.REMOTE, rules.RISKY_SCRIPT) or discards_work or is_disaster


def _workspaces(call: Call) -> list[str]:
    """Packages sit one or two folders down, as in `web` and `packages/web`."""

    def children(folder: str) -> list[str]:
        call.context.budget.check()
        names = os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else []
        return [
            f"{folder}/{name}"
            for name in names
            if name != "node_modules" and not name.startswith(".")
        ]

    first = [
        child
        for top in {nearest(call), call.context.places.root or call.cwd}
        for child in children(top)
    ]
    second = [child for folder in first for child in children(folder)[:500]]
    return [folder for folder in first + second if os.path.isfile(f"{folder}/package.json")]
