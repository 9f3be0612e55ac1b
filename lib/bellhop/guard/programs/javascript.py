"""Node, its package managers and its tools."""

import json
import os
from contextlib import suppress

from bellhop.guard import intent, programs, tables
from bellhop.guard.access import folder, output, project, text
from bellhop.guard.call import Call, Inquiry
from bellhop.guard.options import FLAG, Arguments, Options
from bellhop.guard.places import PROJECT
from bellhop.guard.tables import always, builder, informer, tasks, verbs, wrapped
from bellhop.guard.verdict import Verdict
from bellhop.shell import values

MANAGER = {
    "-C --dir --cwd --prefix": folder,
    "-F --filter -w --workspace --loglevel --reporter": text,
    "-r --recursive -s --silent --workspaces -ws --if-present --parallel --stream --bun": FLAG,
}
STEERING = "--script-shell --node-options --shell --shell-mode --userconfig --globalconfig --registry --config --eval"
TEST_RUNNER = {"-t --testNamePattern -g --grep --testPathPattern --testPathPatterns": text, "--outputFile": output}
ABOUT_PACKAGES = informer({"--registry --userconfig": "network", "--fix": "install"})


def run_script(call: Call) -> None:
    """A script is judged by its name, and then by whether its text publishes or destroys."""
    first = call.args[0] if call.args else ""
    if call.name != "npm" and is_installed(call, first) and first not in _scripts(call):
        execute(call)
        return
    before_dashes = call.args[: call.args.index("--")] if "--" in call.args else call.args
    if any(word.startswith(tuple(STEERING.split())) for word in before_dashes) and call.name in ("npm", "pnpm", "bun"):
        call.flag("steering-variable", "an option of " + call.name)
    tasks({**_manager_options(call), **TEST_RUNNER}, default="read", count=1)(call)
    name = next((word for word in call.args if not word.startswith("-")), "")
    _look_inside(call, name)


def _manager_options(call: Call) -> Options:
    return MANAGER | {"-w": FLAG} if call.name == "pnpm" else MANAGER


def _scripts(call: Call) -> dict[str, object]:
    file = os.path.join(call.cwd, "package.json")
    with suppress(OSError, ValueError, TypeError, KeyError), open(file if os.path.isfile(file) else "", "rb") as opened:
        return dict(json.load(opened)["scripts"])
    return {}


def _look_inside(call: Call, name: str) -> None:
    from bellhop.guard.walker import Walker

    scripts = _scripts(call)
    body = "\n".join(str(scripts.get(prefix + name, "")) for prefix in ("pre", "", "post"))
    # Most scripts name nothing remote, and then there is no need to parse them.
    if intent.words(body[:5000]).isdisjoint(f"{intent.RISKS['remote']} sudo".split()) or call.inquiry.budget.depth > 8:
        return
    inner = Inquiry(call.inquiry.places, call.inquiry.policy)
    inner.budget = call.inquiry.budget
    Walker(inner).follow(body, call.cwd)
    for finding in (finding for part in inner.calls for finding in part.findings):
        if finding.rule == "remote" or finding.verdict == Verdict.CATASTROPHIC:
            call.flag("remote", f"the script {name}, which runs {finding.part},")


def named_script(call: Call) -> None:
    call.args = [call.verbs.pop(), *call.args]
    run_script(call)


def is_installed(call: Call, name: str) -> bool:
    path = call.cwd
    while "/" not in name and (place := call.locate(path)) and place.zone == PROJECT:
        if os.path.isfile(os.path.join(place.real, "node_modules/.bin", name)):
            return True
        path = os.path.dirname(place.real)
    return False


def execute(call: Call) -> None:
    """`pnpm exec` runs what is already there."""
    tables.require_project(call)
    if argv := wrapped(call, {}).operands:
        call.run(argv)


def npx(call: Call) -> None:
    argv = wrapped(call, {"-y --yes --no-install --no -q --quiet --bun": FLAG, "-p --package": "install"}).operands
    if not (argv and is_installed(call, argv[0])):
        call.flag("install")
    if argv and (is_installed(call, argv[0]) or programs.find(argv[0])):
        call.run(argv)


def node(call: Call) -> None:
    from bellhop.guard.programs.shells import script

    inline = "-e --eval -p --print -i --interactive"
    options = {inline: "inline-code", "-r --require --import --loader --env-file": project, "--test-name-pattern": text}
    arguments = Arguments(call, options | {"--test --check -c": FLAG}, project, until_operand=True)
    first, *rest = arguments.operands or ["-"]
    if arguments.has(inline):
        if values.DOWNLOAD in first:
            call.flag("run-download")
    elif call.args == ["-v"]:
        call.flag("read")
    elif arguments.has("--test --check -c") and not any(name.startswith("--inspect") for name in arguments.given):
        call.args = arguments.operands
        builder()(call)
    else:
        script(call, first, rest)


def bun_script_or_file(call: Call) -> None:
    first = next((word for word in call.args if not word.startswith("-")), "")
    is_file = "/" in first or first.endswith((".ts", ".tsx", ".js", ".mjs")) or call.args[:1] in (["-"], ["-e"])
    (node if is_file else run_script)(call)


def package_config(call: Call) -> None:
    is_get = call.args[:1] == ["get"] and len(call.args) == 2 and call.args[1].replace("-", "").isalpha()
    is_secret = any(word in "".join(call.args).lower() for word in ("auth", "token", "pass", "key", "list"))
    call.flag("secret" if is_secret else "read" if is_get else "system")


def view(call: Call) -> None:
    ABOUT_PACKAGES(call)
    if any(":" in word or values.UNKNOWN in word for word in call.args):
        call.flag("network")  # A package can be named by any URL.


def workspace(call: Call) -> None:
    call.args = call.args[1:]
    manager(call)


def manager(call: Call) -> None:
    table = MANAGER_VERBS | (BUN_VERBS if call.name == "bun" else {})
    otherwise = {"npm": always("install"), "bun": bun_script_or_file}.get(call.name, run_script)
    if call.args == ["-v"]:
        call.flag("read")
    else:
        verbs(dict(reversed(table.items())), _manager_options(call), otherwise)(call)


MANAGER_VERBS = {
    ". install i in ci add remove rm r uninstall un update up upgrade dedupe prune link unlink rebuild": always(
        "install"
    ),
    "dlx create init import fetch patch self-update set env store cache install-test it cit": always("install"),
    "publish unpublish deprecate dist-tag owner access login adduser logout deploy npm": always("remote"),
    "version pkg pack": always("edit"),
    "token": always("secret"),
    "ls list ll why explain outdated root bin prefix whoami licenses help": ABOUT_PACKAGES,
    "view info show search": view,
    "audit": lambda call: call.flag("install") if "fix" in call.args else ABOUT_PACKAGES(call),
    "config": package_config,
    "run run-script": run_script,
    "test start": named_script,
    "exec x": lambda call: execute(call) if call.name in ("pnpm", "yarn") else npx(call),
    "workspace": workspace,
    "node": node,
}
BUN_VERBS = {
    "run": bun_script_or_file,
    "test": builder(TEST_RUNNER),
    "build": builder({"--outfile --outdir": output}),
    "exec repl": always("inline-code"),
    "pm": verbs({"ls bin": ABOUT_PACKAGES}, otherwise=always("install")),
}
DEV_TOOL = builder({"--outDir": output, "--emptyOutDir": "delete", "--host": "network"})

PROGRAMS = {
    "npm pnpm yarn bun": manager,
    "npx bunx": npx,
    "pnpx corepack nvm fnm volta": always("install"),
    "node tsx ts-node": node,
    "jest vitest mocha ava tap": builder(TEST_RUNNER),
    "tsc tsgo vue-tsc svelte-check": builder({"--outDir --outFile": output}),
    "eslint": builder({"-o --output-file": output, "--rule": text, "--init": "install"}),
    "prettier stylelint oxlint oxfmt xo standard knip madge depcheck publint typedoc": builder(),
    "esbuild rollup webpack tsup swc babel postcss tailwindcss sass": builder({"-o --outfile --outdir": output}),
    "biome": verbs({"check lint format ci": builder()}),
    "vite next nuxt nuxi astro ng expo-doctor storybook": verbs(
        {". build dev lint check test typecheck preview": DEV_TOOL}
    ),
    "playwright cypress": verbs({"test run": builder(TEST_RUNNER | {"--output": output, "--record": "remote"})}),
    "prisma": verbs({"generate validate format": builder()}, otherwise=always("remote")),
    "deno": verbs(
        {
            "test lint fmt check bench doc info": builder(),
            "task": tasks(count=1),
            "eval repl": always("inline-code"),
            "run": node,
        },
        otherwise=always("install"),
    ),
}
