"""Programs that run the project's named tasks. `task_names` says which names are routine."""

from itertools import pairwise

from bellhop.guard import rules
from bellhop.guard.rulekit import package_scripts, tables, task_names
from bellhop.guard.rulekit.access import code, folder, project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, lister, one_task, tasks, verbs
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
    steering = "-c --command --shell --shell-arg --set --chooser --choose --dotenv-path --evaluate --edit --init"
    tasks({"-f --justfile": code, "-d --working-directory": folder, steering: rules.INLINE_CODE})(
        call
    )


def mise_run(call: Call) -> None:
    words = call.args
    one_task(
        {
            "-C --cd": folder,
            "-j --jobs -o --output": text,
            "-s --shell -t --tool": rules.INLINE_CODE,
        }
    )(call)
    for previous, name in pairwise(words):
        if previous == ":::":
            call.flag(task_names.rule_for_task(name), f"{call.title} {name}")


def mise_exec(call: Call) -> None:
    if call.args[:1] != ["--"]:
        call.flag(rules.INSTALL)  # It fetches the tools that it is given.
    if "--" in call.args[:-1]:
        call.run(call.args[call.args.index("--") + 1 :])


def nx(call: Call) -> None:
    def targets(call: Call, names: str) -> None:
        for name in names.split(","):
            call.flag(task_names.rule_for_task(name), f"nx {name}")

    if call.args[:1] in (["run-many"], ["affected"]):
        arguments = tables.check(
            call,
            rules.BUILD,
            project,
            {"-t --target --targets": targets, "-p --projects --base": text},
        )
        for name in arguments.operands[1:]:
            targets(call, name)
    else:
        verbs(
            {"show graph report list": lister({"--file": project}), "run": ONE_TASK},
            otherwise=ONE_TASK,
        )(call)


def bazel(call: Call) -> None:
    call.args = [
        word.removeprefix("//") for word in call.args
    ]  # A label starts at the workspace, not at the root.
    builder({"--run_under --workspace_status_command --shell_executable": rules.INLINE_CODE})(call)


def monorepo(call: Call) -> None:
    options: Options = {"-F --filter --scope --concurrency": text, "--cwd": folder, "--force": FLAG}
    for name in tables.check_tasks(call, options, rules.UNKNOWN, passes_on=True):
        package_scripts.examine(call, name, in_workspaces=True)


ONE_TASK = one_task()
LISTS = lister()

PROGRAMS = {
    "make gmake": make,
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
    "nx": nx,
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
