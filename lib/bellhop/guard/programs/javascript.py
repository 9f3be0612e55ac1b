"""Node, its package managers and its tools."""

import os

from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.programs.shells import script
from bellhop.guard.rulekit import package_scripts, tables
from bellhop.guard.rulekit.access import folder, project, text
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs, wrapped
from bellhop.guard.rulekit.tasks import check_name, one_task, read_tasks, tasks
from bellhop.guard.rulekit.writes import output
from bellhop.shell import values

MANAGER: Options = {
    "-C --dir --cwd --prefix": folder,
    "-F --filter -w --workspace --loglevel --reporter": text,
    "-r --recursive -s --silent --workspaces -ws --if-present --parallel --stream --bun": FLAG,
}
PNPM: Options = MANAGER | {"-w": FLAG}
# The starts of options that change how a script is run.
STEERING = """
    --script-shell --node-options --shell --userconfig --globalconfig --registry --config --eval
"""
WORKSPACES = ("-F", "--filter", "-w", "--workspace", "-r", "--recursive", "workspace")
TEST_RUNNER: Options = {
    "-t --testNamePattern -g --grep --testPathPattern --testPathPatterns": text,
    "--outputFile --coverageDirectory --coverage.reportsDirectory": output,
}
ABOUT_PACKAGES = lister({"--registry --userconfig": rules.NETWORK, "--fix": rules.INSTALL})


def run_script(call: Call) -> None:
    """A script is judged by its name, and then by whether its text publishes or destroys."""
    first = call.args[0] if call.args else ""
    if call.name != "npm" and is_installed(call, first) and first not in _scripts(call):
        execute(call)
        return
    own = _own_words(call)
    if call.name != "yarn" and any(word.startswith(tuple(STEERING.split())) for word in own):
        call.flag(rules.STEERING_VARIABLE, "an option of " + call.name)
    names = read_tasks(call, _manager_options(call) | TEST_RUNNER, passes_on=True)
    if not names:
        call.flag(rules.READ)
        return
    check_name(call, names[0])
    in_workspaces = any(word.startswith(WORKSPACES) for word in own)
    package_scripts.examine(call, names[0], in_workspaces)


def _own_words(call: Call) -> list[str]:
    """The words that are for the package manager, and not for the script."""
    if "--" in call.argv:
        return call.argv[: call.argv.index("--")]
    return call.argv


def _manager_options(call: Call) -> Options:
    return PNPM if call.name == "pnpm" else MANAGER


def _scripts(call: Call) -> dict[str, object]:
    return package_scripts.scripts(package_scripts.nearest(call))


def named_script(call: Call) -> None:
    verb = call.verbs.pop()
    call.args = ["test" if verb == "t" else verb, *call.args]
    run_script(call)


def is_installed(call: Call, name: str) -> bool:
    tools = (f"{folder}/node_modules/.bin/{name}" for folder in package_scripts.folders_above(call))
    return "/" not in name and any(map(os.path.isfile, tools))


def execute(call: Call) -> None:
    """`pnpm exec` runs what is already there."""
    call.flag(rules.BUILD)
    tables.require_project(call)
    if argv := wrapped(call, {}).operands:
        call.run(argv)


def npx(call: Call) -> None:
    """It downloads a program that the project lacks."""
    options: Options = {
        "-y --yes --no-install --no -q --quiet --bun": FLAG,
        "-p --package": rules.INSTALL,
    }
    argv = wrapped(call, options).operands
    if argv and is_installed(call, argv[0]):
        call.run(argv)
        return
    call.flag(rules.INSTALL)
    if argv and index.family_of(argv[0]):
        call.run(argv)


def node(call: Call) -> None:
    inline = "-e --eval -p --print -i --interactive"
    options: Options = {
        inline: rules.INLINE_CODE,
        "-r --require --import --loader --env-file": project,
        "--test-name-pattern": text,
    }
    arguments = Arguments(call, options | {"--test --check -c": FLAG}, project, until_operand=True)
    first, *rest = arguments.operands or ["-"]
    if arguments.has(inline):
        if values.DOWNLOAD in first:
            call.flag(rules.RUN_DOWNLOAD)
    elif call.args == ["-v"]:
        call.flag(rules.READ)
    elif arguments.has("--test --check -c") and not any(
        name.startswith("--inspect") for name in arguments.given
    ):
        call.args = arguments.operands
        builder()(call)
    else:
        script(call, first, rest)


def bun_script_or_file(call: Call) -> None:
    first = next((word for word in call.args if not word.startswith("-")), "")
    is_file = "/" in first or first.endswith((".ts", ".tsx", ".js", ".mjs"))
    if is_file or call.args[:1] in (["-"], ["-e"]):
        node(call)
    else:
        run_script(call)


def package_config(call: Call) -> None:
    said = "".join(call.args).lower()
    if any(word in said for word in ("auth", "token", "pass", "key", "list")):
        call.flag(rules.SECRET)
    elif len(call.args) == 2 and call.args[0] == "get" and call.args[1].replace("-", "").isalpha():
        call.flag(rules.READ)
    else:
        call.flag(rules.SYSTEM)


def audit(call: Call) -> None:
    if "fix" in call.args:
        call.flag(rules.INSTALL)
    else:
        ABOUT_PACKAGES(call)


def view(call: Call) -> None:
    ABOUT_PACKAGES(call)
    if any(":" in word or values.UNKNOWN in word for word in call.args):
        call.flag(rules.NETWORK)  # A package can be named by any URL.


def workspace(call: Call) -> None:
    call.args = call.args[1:]
    manager(call)


def manager(call: Call) -> None:
    if call.args == ["-v"]:
        call.flag(rules.READ)
    else:
        MANAGERS[call.name](call)


INSTALL = always(rules.INSTALL)
REMOTE = always(rules.REMOTE)
SHARED_VERBS: dict[str, Handler] = {
    ". install i in ci add remove rm r uninstall un update up upgrade dedupe prune": INSTALL,
    "link unlink rebuild dlx create init import fetch patch self-update set env store": INSTALL,
    "cache install-test it cit": INSTALL,
    "publish unpublish deprecate dist-tag owner access login adduser logout deploy npm": REMOTE,
    "version pkg pack": always(rules.EDIT),
    "token": always(rules.SECRET),
    "ls list ll why explain outdated root bin prefix whoami licenses help": ABOUT_PACKAGES,
    "view info show search": view,
    "audit": audit,
    "config": package_config,
    "workspace": workspace,
    "node": node,
}
SCRIPT_VERBS: dict[str, Handler] = {"run run-script": run_script, "test t start": named_script}
BUN_VERBS: dict[str, Handler] = {
    "run": bun_script_or_file,
    "run-script": run_script,
    "t start": named_script,
    "test": builder(TEST_RUNNER),
    "build": builder({"--outfile --outdir": output}),
    "x": npx,
    "exec repl": always(rules.INLINE_CODE),
    "pm": verbs({"ls bin": ABOUT_PACKAGES}, otherwise=INSTALL),
}
MANAGERS = {
    "npm": verbs({**SHARED_VERBS, **SCRIPT_VERBS, "exec x": npx}, MANAGER, INSTALL),
    "pnpm": verbs({**SHARED_VERBS, **SCRIPT_VERBS, "exec x": execute}, PNPM, run_script),
    "yarn": verbs({**SHARED_VERBS, **SCRIPT_VERBS, "exec x": execute}, MANAGER, run_script),
    "bun": verbs(SHARED_VERBS | BUN_VERBS, MANAGER, bun_script_or_file),
}
DEV_TOOL = builder({"--outDir": output, "--emptyOutDir": rules.DELETE, "--host": rules.NETWORK})

PROGRAMS = {
    "npm pnpm yarn bun": manager,
    "npx bunx": npx,
    "pnpx corepack nvm fnm volta": always(rules.INSTALL),
    "node tsx ts-node": node,
    "jest vitest mocha ava tap": builder(TEST_RUNNER),
    "tsc tsgo vue-tsc svelte-check": builder({"--outDir --outFile": output}),
    "eslint": builder({"-o --output-file": output, "--rule": text, "--init": rules.INSTALL}),
    "prettier stylelint oxlint oxfmt xo standard madge depcheck publint": builder(),
    "knip": builder({"--fix": rules.EDIT}),
    "typedoc": builder({"--out": output}),
    "npm-run-all run-s run-p": tasks(),
    "gh-pages semantic-release release-it np changeset surge": always(rules.REMOTE),
    "esbuild rollup webpack tsup swc babel postcss tailwindcss sass": builder(
        {"-o -d --outfile --outdir --out-dir --output-path": output}
    ),
    "biome": verbs({"check lint format ci": builder()}),
    "vite next nuxt nuxi astro ng expo-doctor storybook": verbs(
        {". build dev lint check test typecheck preview": DEV_TOOL}
    ),
    "playwright cypress": verbs(
        {"test run": builder(TEST_RUNNER | {"--output": output, "--record": rules.REMOTE})}
    ),
    "prisma": verbs({"generate validate format": builder()}, otherwise=always(rules.REMOTE)),
    "deno": verbs(
        {
            "test lint fmt check bench doc info": builder(),
            "task": one_task(),
            "eval repl": always(rules.INLINE_CODE),
            "run": node,
        },
        otherwise=always(rules.INSTALL),
    ),
}
