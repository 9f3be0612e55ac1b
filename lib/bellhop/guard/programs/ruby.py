"""Ruby and PHP tooling."""

from bellhop.guard import rules
from bellhop.guard.programs.shells import inline, script
from bellhop.guard.rulekit import option_names, package_scripts, tables
from bellhop.guard.rulekit.access import code, project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.tables import always, builder, lister, tester, verbs
from bellhop.guard.rulekit.tasks import check_names, read_tasks, tasks
from bellhop.guard.rulekit.writes import output


def ruby(call: Call) -> None:
    if call.args == ["-v"]:
        call.flag(rules.READ)
    elif len(call.args) == 2 and call.args[0] == "-c":
        builder()(call)
    elif _runs_a_test_file(call.args):
        tester({"-I": project, "-n --name": text})(call)
    elif call.args and not call.args[0].startswith("-"):
        script(call, call.args[0], call.args[1:])
    else:
        inline(call)


def _runs_a_test_file(words: list[str]) -> bool:
    """As in `ruby -Itest test/user_test.rb`, which is how Minitest runs one file."""
    first = next((word for word in words if word == "-I" or not word.startswith("-I")), "")
    return first.endswith(("_test.rb", "_spec.rb")) and not first.startswith("-")


def composer_script(call: Call) -> None:
    words = [word for word in call.verbs if word == "test"] + read_tasks(call, {}, passes_on=True)
    for name in check_names(call, words[:1]):
        package_scripts.examine(call, name, manifest="composer.json")


def bundle_exec(call: Call) -> None:
    tables.require_project(call)
    tables.wrapper()(call)


INSTALL = always(rules.INSTALL)
RAKE = tasks(
    {
        "-f --rakefile": code,
        "-e -E -p --execute --execute-print --execute-continue -g": rules.INLINE_CODE,
    }
)
FACTS = lister({"-s --source": rules.NETWORK})

PROGRAMS = {
    "ruby": ruby,
    "irb": always(rules.INLINE_CODE),
    "bundle bundler": verbs(
        {"exec": bundle_exec, "list show info check outdated version": FACTS}, otherwise=INSTALL
    ),
    "gem rbenv": verbs(
        {
            "list info which contents dependency specification versions version": FACTS,
            "push yank": always(rules.REMOTE),
        },
        otherwise=INSTALL,
    ),
    "rake": RAKE,
    "rails": verbs(
        {
            "test routes about": builder({"-n --name -g": text}),
            "runner r console c dbconsole db": always(rules.INLINE_CODE),
            "credentials:show credentials:edit secret": always(rules.SECRET),
            "generate g destroy d new": always(rules.EDIT),
        },
        otherwise=RAKE,
    ),
    "rspec": tester(
        {
            "-e --example -t --tag -f --format": text,
            "-o --out": output,
            "-r --require": option_names.module,
        }
    ),
    "rubocop standardrb erb_lint brakeman phpunit pest phpstan psalm pint phpcs": builder(
        {"-o --out": output, "-r --require": option_names.module}
    ),
    "composer": verbs(
        {"show outdated validate why": FACTS, "test run run-script": composer_script},
        otherwise=INSTALL,
    ),
}
