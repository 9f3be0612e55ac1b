"""Python, its package managers and its tools."""

from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.programs.shells import script
from bellhop.guard.rulekit import tables, task_names
from bellhop.guard.rulekit.access import folder, project, read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, builder, check, lister, verbs, wrapped
from bellhop.guard.rulekit.tasks import tasks
from bellhop.guard.rulekit.writes import create, output, write
from bellhop.shell import values

# `python -m NAME` is the tool of that name only for these.
MODULES = "pytest mypy ruff black isort flake8 pylint pyright pip coverage tox mkdocs"
RUN_OTHER_CODE = "timeit pdb cProfile trace runpy code http.server ensurepip"
PLAIN_FLAGS = ("-u", "-B", "-I", "-E", "-s", "-O", "-q")


def python(call: Call) -> None:
    first, *rest = _after_plain_options(call) or ["-"]
    if first == "-V":
        call.flag(rules.READ)
    elif first == "-m" and rest:
        call.verbs, call.args = ["-m", rest[0]], rest[1:]
        module(call, rest[0])
    elif first.startswith("-") and first != "-":
        inline(call, rest)
    elif first.removeprefix("./") == "manage.py":
        call.args = rest
        DJANGO(call)
    else:
        script(call, first, rest)


def _after_plain_options(call: Call) -> list[str]:
    """The words from the one that says what Python is to run."""
    unread = call.args[::-1]
    while unread and (unread[-1] in (*PLAIN_FLAGS, "-X") or unread[-1].startswith("-W")):
        option = unread.pop()
        if option in ("-W", "-X") and unread:
            project(call, unread.pop())
    return unread[::-1]


def inline(call: Call, rest: list[str]) -> None:
    if rest and values.DOWNLOAD in rest[0]:
        call.flag(rules.RUN_DOWNLOAD)
    else:
        call.flag(rules.INLINE_CODE)


def module(call: Call, name: str) -> None:
    if name in MODULES.split():
        call.run([name, *call.args])
    elif name == "json.tool":
        for path in check(call, rules.READ, read, {"--indent": text}).operands[1:]:
            write(call, path)
    elif name in ("unittest", "py_compile", "compileall", "doctest", "build"):
        builder({"-k": text, "-o --outdir": output})(call)
    elif name == "venv":
        check(call, rules.BUILD, create, {"--clear": rules.DELETE, "--upgrade-deps": rules.INSTALL})
    elif name in RUN_OTHER_CODE.split():
        always(rules.INLINE_CODE)(call)
    elif index.family_of(name):
        call.flag(rules.UNKNOWN)
        call.run([name, *call.args])
    else:
        tables.unknown(call)


def run(call: Call) -> None:
    """`uv run` and its kin start a program in the project's environment."""
    options: Options = {
        "--directory": folder,
        "--project": project,
        "--group --extra --package --only-group --no-group": text,
        "-p --python": project,
        "--frozen --locked --no-sync --offline --dev --no-dev": FLAG,
        "--all-extras --all-groups --all-packages": FLAG,
        "-m --module --active -q --quiet": FLAG,
        "--with --with-requirements --with-editable --script": rules.INSTALL,
        "--index --index-url --upgrade": rules.INSTALL,
    }
    arguments = wrapped(call, options)
    tables.require_project(call)
    argv = arguments.operands
    if not argv:
        return
    # It may be a script of the project's own that has a program's name, such as `test`.
    call.flag(task_names.risk(argv[0]) or rules.BUILD)
    if arguments.has("-m --module"):
        call.run(["python", "-m", *argv])
    elif argv[0].endswith(".py") or argv[0] == "-":
        call.run(["python", *argv])
    else:
        call.run(argv)


def tox(call: Call) -> None:
    arguments = Arguments(
        call, {"-e -s --session -k": text, "-x --override": rules.INLINE_CODE}, project
    )
    for word in arguments.operands:
        project(call, word)
    call.flag(
        task_names.risk(*arguments.values("-e -s --session"), *arguments.operands[:1])
        or rules.BUILD
    )
    tables.require_project(call)


def uv_lock(call: Call) -> None:
    if call.args in (["--check"], ["--dry-run"], ["--locked"]):
        call.flag(rules.READ)
    else:
        call.flag(rules.INSTALL)


DJANGO = verbs({"test check showmigrations": builder({"-k": text})})
LINTER = builder({"--init-hook": rules.INLINE_CODE, "-o --output --output-file": output})
INSTALL = always(rules.INSTALL)
FACTS = lister(
    {
        "-i --index-url --extra-index-url --index -f --find-links": rules.NETWORK,
        "-p --python --log": project,
    }
)
PIP = verbs(
    {"list show freeze check tree inspect": FACTS, "config": always(rules.SECRET)},
    otherwise=INSTALL,
)
PYTEST: Options = {
    "-k -m -W --tb --maxfail --durations -n": text,
    "--basetemp": rules.DELETE,  # pytest empties it first.
    "--junitxml --junit-xml --html --log-file": output,
    "--pastebin": rules.REMOTE,
    "--tx --pyargs -o --override-ini": rules.UNCLEAR_OPTION,
}

PROGRAMS = {
    "python pypy ipython": python,
    "pip": PIP,
    "uv": verbs(
        {
            "run": run,
            "pip": PIP,
            "tree help": FACTS,
            "lock": uv_lock,
            "build format": builder({"-o --out-dir": output}),
            "python tool cache": verbs({"list find dir": FACTS}, otherwise=INSTALL),
            "publish": always(rules.REMOTE),
            "auth": always(rules.SECRET),
        },
        {"--directory": folder, "--project": project, "-q --quiet --offline": FLAG},
        INSTALL,
    ),
    "poetry pdm pipenv rye hatch pixi": verbs(
        {
            "run": run,
            "show list graph check": FACTS,
            "build test fmt lint": builder(),
            "publish": always(rules.REMOTE),
        },
        otherwise=INSTALL,
    ),
    "conda mamba micromamba pyenv pipx": verbs(
        {"list info versions version which": FACTS}, otherwise=INSTALL
    ),
    "uvx easy_install": INSTALL,
    "twine alembic": always(rules.REMOTE),
    "pytest py.test": builder(PYTEST),
    "tox nox": tox,
    "ruff": verbs(
        {
            "check format": builder({"-o --output-file": output}),
            "rule version config linter": lister(),
        }
    ),
    "mypy": builder({"--install-types": rules.INSTALL, "--junit-xml": output}),
    "ty pyrefly": verbs({"check": builder()}),
    "black isort flake8 pylint pyright basedpyright pyflakes pycodestyle": LINTER,
    "bandit vulture yapf autopep8": LINTER,
    "coverage": verbs({"run": python, "report html xml json combine": builder({"-o -d": output})}),
    "mkdocs": verbs({"build serve": builder({"-d --site-dir": output})}),
    "sphinx-build": builder(),
    "invoke inv poe": tasks(),
}
