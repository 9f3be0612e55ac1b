"""Programs that run the project's named tasks. `task_names` says which names are routine."""

from bellhop.guard import rules
from bellhop.guard.rulekit import package_scripts, tables
from bellhop.guard.rulekit.access import code, folder, project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.guard.rulekit.tasks import check_name, one_task, read_tasks, tasks
from bellhop.shell import values


def make(call: Call) -> None:
    # The number after -j is optional, so it cannot be listed as a value.
    call.args = [word for word in call.args if not values.is_number(word)]
    options: Options = {
        "-C --directory": folder,
        "-f --file --makefile": code,
        "-E --eval": rules.INLINE_CODE,
        "-t --touch": rules.EDIT,
    }
    tasks(options)(call)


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
    tasks(options)(call)


def mise_run(call: Call) -> None:
    options: Options = {
        "-C --cd": folder,
        "-j --jobs -o --output": text,
        "-s --shell -t --tool": rules.INLINE_CODE,
    }
    one_task(options)(call)
    for previous, name in zip(call.args, call.args[1:], strict=False):
        if previous == ":::":
            check_name(call, name)


def mise_exec(call: Call) -> None:
    if call.args[:1] != ["--"]:
        call.flag(rules.INSTALL)  # It fetches the tools that it is given.
    if "--" in call.args[:-1]:
        call.run(call.args[call.args.index("--") + 1 :])


def nx_targets(call: Call, names: str) -> None:
    for name in names.split(","):
        check_name(call, name)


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
        package_scripts.examine(call, name, in_workspaces=True)
    if not names:
        call.flag(rules.UNKNOWN)


ONE_TASK = one_task()
LISTS = lister()

PROGRAMS = {
    "make": make,
    "just": just,
    "task": tasks(
        {"-d --dir": folder, "-t --taskfile": code, "-g --global": rules.OUTSIDE_CODE},
        passes_on=True,
    ),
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
            "show graph report list": lister({"--file": project}),
            "run": ONE_TASK,
        },
        otherwise=ONE_TASK,
    ),
    "bazel bazelisk buck2": verbs({"build test coverage query cquery info": bazel}),
    "pre-commit prek lefthook hk": verbs(
        {
            "run check fix validate validate-config": builder(),
            "install uninstall": always(rules.SETTINGS),
        }
    ),
    "husky": always(rules.SETTINGS),
    "asdf": verbs({"list current which where": LISTS}, otherwise=always(rules.INSTALL)),
}
