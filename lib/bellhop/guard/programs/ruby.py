"""Ruby and PHP tooling."""

from bellhop.guard import tables
from bellhop.guard.access import code, output, text
from bellhop.guard.call import Call
from bellhop.guard.programs.shells import inline, script
from bellhop.guard.tables import always, builder, informer, tasks, verbs


def ruby(call: Call) -> None:
    if call.args == ["-v"]:
        call.flag("read")
    elif len(call.args) == 2 and call.args[0] == "-c":
        builder()(call)
    elif call.args and not call.args[0].startswith("-"):
        script(call, call.args[0], call.args[1:])
    else:
        inline(call)


def bundle_exec(call: Call) -> None:
    tables.require_project(call)
    tables.wrapper()(call)


INSTALL = always("install")
RAKE = tasks({"-f --rakefile": code, "-e -E -p --execute --execute-print --execute-continue -g": "inline-code"})
FACTS = informer({"-s --source": "network"})

PROGRAMS = {
    "ruby": ruby,
    "irb": always("inline-code"),
    "bundle bundler": verbs({"exec": bundle_exec, "list show info check outdated version": FACTS}, otherwise=INSTALL),
    "gem rbenv": verbs({"list info which versions version": FACTS, "push yank": always("remote")}, otherwise=INSTALL),
    "rake": RAKE,
    "rails": verbs(
        {
            "test routes about": builder({"-n --name -g": text}),
            "runner r console c dbconsole db": always("inline-code"),
            "credentials:show credentials:edit secret": always("secret"),
            "generate g destroy d new": always("edit"),
        },
        otherwise=RAKE,
    ),
    "rspec": builder({"-e --example -t --tag -f --format": text, "-o --out": output}),
    "rubocop standardrb brakeman phpunit pest phpstan psalm pint phpcs": builder({"-o --out": output}),
    "composer": verbs({"show outdated validate why": FACTS, "test run run-script": tasks()}, otherwise=INSTALL),
}
