"""Node, its package managers and its tools."""

import os

from bellhop.base.slow import fnmatch
from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.programs.shells import script
from bellhop.guard.rulekit import option_names, package_scripts, tables
from bellhop.guard.rulekit.access import folder, project, text, use
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, builder, lister, tester, verbs, wrapped
from bellhop.guard.rulekit.task_bodies import emptied
from bellhop.guard.rulekit.tasks import check_arguments, check_name, check_names, read_tasks
from bellhop.guard.rulekit.writes import output
from bellhop.shell import values

MANAGER: Options = {
    "-C --dir --cwd --prefix": folder,
    "--env-file": use,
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
    "--dir": project,
    "--coverage": FLAG,
}
BUNDLER: Options = {
    "-o -d --outfile --outdir --out-dir --output-path": output,
    "--replace": rules.EDIT,
}
NODE_INLINE = "-e --eval -p --print -i --interactive"
NODE: Options = {
    NODE_INLINE: rules.INLINE_CODE,
    "-r --require --import --loader": option_names.module,
    "--env-file --env-file-if-exists": use,
    "--test-name-pattern": text,
    "--test --check -c": FLAG,
}
ABOUT_PACKAGES = lister({"--registry --userconfig": rules.NETWORK, "--fix": rules.INSTALL})


def run_script(call: Call) -> None:
    """A script is judged by its name, and then by whether its text publishes or destroys."""
    first = call.args[0] if call.args else ""
    if call.name != "npm" and is_installed(call, first) and first not in _scripts(call):
        execute(call)
        return
    own = _own_words(call)
    _check_steering(call, own)
    names = read_tasks(call, _manager_options(call) | TEST_RUNNER, passes_on=True)
    if not names:
        call.flag(rules.READ)
        return
    in_workspaces = any(word.startswith(WORKSPACES) for word in own)
    is_routine = package_scripts.examine(call, names[0], in_workspaces)
    # More words would be added to the script's last command, which may be an `rm`.
    check_name(call, names[0], is_known_routine=is_routine and call.args[-1] == names[0])
    check_arguments(call, names[0], names[1:])


def run_all(call: Call) -> None:
    """Runs several scripts, each named in full or by a pattern such as lint:*."""
    patterns = read_tasks(call, {"--max-parallel": text}, passes_on=True)
    for pattern in patterns:
        for name in fnmatch.filter(_scripts(call), pattern.partition(" ")[0]) or [pattern]:
            check_name(call, name, is_known_routine=package_scripts.examine(call, name))
    if not patterns:
        call.flag(rules.BUILD)


def concurrently(call: Call) -> None:
    """Each operand is a shell text, or a script's name, alone or as in npm:lint."""
    options: Options = {"-n --names -c --prefix-colors -p --prefix -s --success -m": text}
    tables.unknown(call)
    for command in Arguments(call, options, text).operands:
        runner, _, name = command.partition(":")
        if command in _scripts(call):
            call.context.examine(["run-p", command], call.cwd)
        elif name and runner in MANAGERS:
            call.context.examine(["run-p", name], call.cwd)
        else:
            call.run_script(command)


def shx(call: Call) -> None:
    """It has its own `rm`, `cp` and so on, for scripts that must also run on Windows."""
    call.flag(rules.UNKNOWN)
    tables.wrapper({"--silent --verbose": FLAG})(call)


def plugin(call: Call, value: str) -> None:
    """Rollup's plugin may be a name, a file, or code."""
    if set(value).isdisjoint("{("):
        option_names.module(call, value)
    else:
        call.flag(rules.INLINE_CODE)


def deno_task(call: Call) -> None:
    names = read_tasks(call, {"--cwd": folder, "--eval": rules.INLINE_CODE}, passes_on=True)
    for name in check_names(call, names[:1]):
        for manifest in ("deno.json", "deno.jsonc", "package.json"):
            package_scripts.examine(call, name, manifest=manifest)


def _check_steering(call: Call, own: list[str]) -> None:
    """yarn passes such options on to the script."""
    if call.name != "yarn" and any(word.startswith(tuple(STEERING.split())) for word in own):
        call.flag(rules.STEERING_VARIABLE, "an option of " + call.name)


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
    if call.args[:1] == ["--run"] and call.name == "node":
        call.args = call.args[1:]
        run_script(call)
        return
    arguments = Arguments(call, NODE, project, until_operand=True)
    first, *rest = arguments.operands or ["-"]
    opens_debugger = any(name.startswith("--inspect") for name in arguments.given)
    if arguments.has(NODE_INLINE):
        tables.inline_code(call, first)
    elif call.args == ["-v"]:
        call.flag(rules.READ)
    elif arguments.has("--test --check -c") and not opens_debugger:
        _test_or_check(call, arguments)
    else:
        script(call, first, rest)


def _test_or_check(call: Call, arguments: Arguments) -> None:
    call.args = arguments.operands
    if arguments.has("--test"):
        tester()(call)
    else:
        builder()(call)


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


def dev_tool(call: Call) -> None:
    options: Options = {"--outDir": output, "--emptyOutDir": rules.DELETE, "--host": rules.NETWORK}
    arguments = tables.check(call, rules.BUILD, project, options)
    if arguments.has("--emptyOutDir"):
        for path in arguments.values("--outDir"):
            emptied(call, path)


def sass(call: Call) -> None:
    """It takes an input and an output, or pairs such as src:dist."""
    operands = tables.check(
        call, rules.BUILD, project, {"-s --style": text, "-I": project}
    ).operands
    pairs = [word for word in operands if ":" in word]
    for path in pairs or operands[1:]:
        output(call, path.rpartition(":")[2])


def manager(call: Call) -> None:
    if call.args == ["-v"]:
        call.flag(rules.READ)
    elif call.name == "bun" and call.args[:1] in (["-e"], ["--eval"], ["-p"], ["--print"]):
        node(call)
    else:
        MANAGERS[call.name](call)


INSTALL = always(rules.INSTALL)
REMOTE = always(rules.REMOTE)
SHARED_VERBS: dict[str, Handler] = {
    ". install i in ci add remove rm r uninstall un update up upgrade dedupe prune": INSTALL,
    "link unlink rebuild dlx create init import fetch patch self-update set env store": INSTALL,
    "cache install-test it cit": INSTALL,
    "publish unpublish deprecate dist-tag owner access login adduser logout deploy npm": REMOTE,
    "version pack": always(rules.EDIT),
    "pkg": verbs({"get": lister()}, otherwise=always(rules.EDIT)),
    "token": always(rules.SECRET),
    "ls list ll query why explain outdated root bin prefix whoami licenses help": ABOUT_PACKAGES,
    "view info show search": view,
    "audit": audit,
    "config": package_config,
    "workspace": workspace,
    "workspaces": verbs({"list info": lister()}),
    "node": node,
}
SCRIPT_VERBS: dict[str, Handler] = {"run run-script": run_script, "test t start": named_script}
BUN_VERBS: dict[str, Handler] = {
    "run": bun_script_or_file,
    "run-script": run_script,
    "t start": named_script,
    "test": tester(TEST_RUNNER),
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

PROGRAMS = {
    "npm pnpm yarn bun": manager,
    "npx bunx": npx,
    "pnpx corepack nvm fnm volta": always(rules.INSTALL),
    "node tsx ts-node": node,
    "jest vitest": builder(TEST_RUNNER),
    "mocha ava tap": tester(TEST_RUNNER | {"-r --require --file": option_names.module}),
    "tsc tsgo vue-tsc svelte-check": builder({"--outDir --outFile": output}),
    "eslint": builder({"-o --output-file": output, "--rule": text, "--init": rules.INSTALL}),
    "prettier stylelint oxlint oxfmt xo standard madge depcheck publint": builder(),
    "knip": builder({"--fix": rules.EDIT}),
    "typedoc": builder({"--out --html --json": output}),
    "npm-run-all run-s run-p": run_all,
    "gh-pages semantic-release release-it np changeset surge": always(rules.REMOTE),
    "esbuild webpack tsup swc babel postcss tailwindcss": builder(BUNDLER),
    "rollup": builder(BUNDLER | {"-p --plugin --configPlugin": plugin}),
    "concurrently start-server-and-test": concurrently,
    "shx": shx,
    "sass": sass,
    "biome": verbs({"check lint format ci": builder()}),
    "vite next nuxt nuxi astro ng expo-doctor storybook": verbs(
        {". build dev lint check test typecheck preview": dev_tool}
    ),
    "react-scripts vue-cli-service": verbs({"build test test:unit lint": builder(TEST_RUNNER)}),
    "svelte-kit": verbs({"sync": builder()}),
    "playwright cypress": verbs(
        {"test run": builder(TEST_RUNNER | {"--output": output, "--record": rules.REMOTE})}
    ),
    "prisma": verbs(
        {
            "generate validate format": builder(),
            "migrate": verbs({"status": always(rules.UNKNOWN)}, otherwise=REMOTE),
        },
        otherwise=REMOTE,
    ),
    "deno": verbs(
        {
            "test": tester({"--clean": rules.DELETE}),  # It empties the coverage folder.
            "lint fmt check bench doc info": builder(),
            "task": deno_task,
            "eval repl": always(rules.INLINE_CODE),
            "run": node,
        },
        otherwise=always(rules.INSTALL),
    ),
}
