"""Programs that run the project's named tasks. `task_names` says which names are routine."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import (
    justfiles,
    package_scripts,
    tables,
    task_names,
    taskfiles,
    toml_tasks,
)
from bellhop.guard.rulekit.access import code, folder, project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.guard.rulekit.tasks import (
    check_arguments,
    check_name,
    check_names,
    names_among,
    read_tasks,
)
from bellhop.guard.rulekit.writes import output


def just(call: Call) -> None:
    if call.args[:1] in (["-l"], ["--list"], ["--summary"], ["--show"]) and len(call.args) <= 2:
        tables.check(call, rules.READ, project, {})
        return
    options: Options = {
        "-f --justfile": code,
        "-d --working-directory": folder,
        "-c --command --shell --shell-arg --set --chooser --choose": rules.INLINE_CODE,
        "--dotenv-path --evaluate --edit --init": rules.INLINE_CODE,
    }
    arguments = Arguments(call, options, project)
    names = check_names(call, names_among(call, arguments))
    justfiles.examine(call, _named_files(call, arguments, "-f --justfile"), names)


def task(call: Call) -> None:
    options: Options = {
        "-d --dir": folder,
        "-t --taskfile": code,
        "-g --global": rules.OUTSIDE_CODE,
    }
    arguments = Arguments(call, options, project)
    names = check_names(call, names_among(call, arguments, passes_on=True))
    if names or not arguments.has("-l --list -a --list-all"):
        taskfiles.examine(call, _named_files(call, arguments, "-t --taskfile"), names)


def _named_files(call: Call, arguments: Arguments, options: str) -> list[str]:
    return [os.path.join(call.cwd, path) for path in arguments.values(options)]


def mise_run(call: Call) -> None:
    options: Options = {
        "-C --cd": folder,
        "-j --jobs -o --output": text,
        "-s --shell -t --tool": rules.INLINE_CODE,
    }
    words = read_tasks(call, options, passes_on=True)
    others = [
        name for before, name in zip(call.args, call.args[1:], strict=False) if before == ":::"
    ]
    for name in check_names(call, words[:1] + others) or ["default"]:
        check_arguments(call, name, words[1:])
        toml_tasks.examine(call, name)


def mise_exec(call: Call) -> None:
    if call.args[:1] != ["--"]:
        call.flag(rules.INSTALL)  # It fetches the tools that it is given.
    if "--" in call.args[:-1]:
        call.run(call.args[call.args.index("--") + 1 :])


def nx_targets(call: Call, names: str) -> None:
    for name in names.split(","):
        check_name(call, name)
        package_scripts.examine(call, name, in_workspaces=True)


def nx_one(call: Call) -> None:
    """As in `nx test web` and `nx run web:test`. A target may be a package's script."""
    words = read_tasks(call, {}, passes_on=True)
    for name in check_names(call, words[:1]):
        check_arguments(call, name, words[1:])
        package_scripts.examine(call, name.split(":", 1)[-1], in_workspaces=True)


def nx_many(call: Call) -> None:
    options: Options = {"-t --target --targets": nx_targets, "-p --projects --base": text}
    for names in tables.check(call, rules.BUILD, project, options).operands:
        nx_targets(call, names)


def bazel(call: Call) -> None:
    # A label starts at the workspace, not at the root.
    call.args = [word.removeprefix("//") for word in call.args]
    builder({"--run_under --workspace_status_command --shell_executable": rules.INLINE_CODE})(call)


def monorepo(call: Call) -> None:
    options: Options = {"-F --filter --scope --concurrency": text, "--cwd": folder, "--force": FLAG}
    names = read_tasks(call, options, passes_on=True)
    for name in names:
        check_name(call, name)
        # In turbo's web#build, the script is build.
        package_scripts.examine(call, name.rpartition("#")[2], in_workspaces=True)
    if not names:
        call.flag(rules.UNKNOWN)


def one_hook(call: Call) -> None:
    """A hook's id is anything, such as `trailing-whitespace`, so only a telling word counts."""
    options: Options = {"--hook-stage --from-ref --to-ref": text, "--files": project}
    arguments = tables.check(call, rules.BUILD, project, options)
    is_by_hand = "manual" in arguments.values("--hook-stage")  # No commit would run it.
    for name in arguments.operands:
        if "/" in name or "." in name:
            continue  # One more of the files.
        if is_by_hand:
            check_name(call, name)
        elif task_names.risk(name) == rules.REMOTE:
            call.flag(rules.REMOTE, f"{call.title} {name}")


def hook_group(call: Call) -> None:
    """Runs the commands of one of git's hooks, or a task of the project's own."""
    arguments = tables.check(call, rules.BUILD, project, {"--commands --command --jobs": text})
    for name in arguments.operands[:1]:
        if name not in CHECKING_HOOKS:
            check_name(call, name)


CHECKING_HOOKS = ("pre-commit", "pre-push", "commit-msg", "fix")
HOOKS = {"install uninstall": always(rules.SETTINGS)}
LISTS = lister()

PROGRAMS = {
    "just": just,
    "task": task,
    "mise": verbs(
        {
            "run r": mise_run,
            "exec x": mise_exec,
            "ls list current which where doctor version outdated": LISTS,
            "tasks": verbs({". ls info deps": LISTS, "run": mise_run}),
            "env set": always(rules.SECRET),
            "use trust settings activate self-update plugins i u": always(rules.INSTALL),
        },
        {"-C --cd": folder, "-q --quiet": FLAG},
        mise_run,
    ),
    "turbo lerna moon": verbs({"run": monorepo, "ls list": LISTS}, {"-F --filter": text}, monorepo),
    "nx": verbs(
        {
            "run-many affected": nx_many,
            "show graph report list": lister({"--file": output}),
            "run": nx_one,
        },
        otherwise=nx_one,
    ),
    "bazel bazelisk buck2": verbs(
        {"build test coverage query cquery info": bazel, "clean": builder()}
    ),
    "pre-commit prek": verbs({"run": one_hook, "validate-config": builder(), **HOOKS}),
    "lefthook hk": verbs({"run": hook_group, "check fix validate": builder(), **HOOKS}),
    "husky": always(rules.SETTINGS),
    "asdf": verbs({"list current which where": LISTS}, otherwise=always(rules.INSTALL)),
}
