"""Python, its package managers and its tools."""

from bellhop.guard import rules
from bellhop.guard.inline_python import proof
from bellhop.guard.programs import index
from bellhop.guard.programs.shells import script
from bellhop.guard.rulekit import (
    option_names,
    real_systems,
    tables,
    task_names,
    toml_tasks,
    tox_ini,
)
from bellhop.guard.rulekit.access import code, folder, project, read, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import (
    always,
    bare,
    builder,
    check,
    lister,
    tester,
    verbs,
    wrapped,
)
from bellhop.guard.rulekit.task_bodies import emptied
from bellhop.guard.rulekit.tasks import check_names, read_tasks, tasks
from bellhop.guard.rulekit.writes import create, output, write

# `python -m NAME` is the tool of that name only for these.
MODULES = """
    pytest mypy ruff black isort flake8 pylint pyright pip coverage tox nox mkdocs bandit pyflakes
    pycodestyle pydocstyle vulture yapf autopep8 basedpyright deptry uv poetry
"""
RENAMED_MODULES = {"pre_commit": "pre-commit", "sphinx": "sphinx-build"}
RUN_OTHER_CODE = "timeit pdb cProfile trace runpy code http.server ensurepip"
TOX_VERBS = ("run", "r", "run-parallel", "p", "list", "l", "config", "c")
PLAIN_SESSIONS = ("type", "pep8")
PLAIN_PYTEST_SETTINGS = ("log_cli", "console_output_style=", "asyncio_mode=", "xfail_strict=")
PLAIN_FLAGS = ("-u", "-B", "-I", "-E", "-s", "-O", "-q", "-bb", "-Xdev")


def python(call: Call) -> None:
    first, *rest = _after_plain_options(call) or ["-"]
    if first in ("-c", "-") and proof.examine(call):
        return
    if first == "-V":
        call.flag(rules.READ)
    elif first == "-m" and rest:
        call.verbs, call.args = ["-m", rest[0]], rest[1:]
        module(call, rest[0])
    elif first == "-":
        code(call, first)
        always(rules.INLINE_CODE)(call)
    elif first.startswith("-"):
        tables.inline_code(call, "".join(rest[:1]))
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


def module(call: Call, name: str) -> None:
    if name in MODULES.split() or name in RENAMED_MODULES:
        call.run([RENAMED_MODULES.get(name, name), *call.args])
    elif name == "json.tool":
        for path in check(call, rules.READ, read, {"--indent": text}).operands[1:]:
            write(call, path)
    elif name in ("unittest", "doctest"):
        tester({"-k -p --pattern": text})(call)
    elif name in ("py_compile", "compileall", "build"):
        builder({"-o --outdir": output})(call)
    elif name == "venv":
        venv(call)
    elif name in RUN_OTHER_CODE.split():
        always(rules.INLINE_CODE)(call)
    elif index.family_of(name):
        call.flag(rules.UNKNOWN)
        call.run([name, *call.args])
    else:
        tables.unknown(call)


def venv(call: Call) -> None:
    options: Options = {"--clear": rules.DELETE, "--upgrade-deps": rules.INSTALL, "--prompt": text}
    arguments = check(call, rules.BUILD, create, options)
    if arguments.has("--clear"):
        for path in arguments.operands:
            emptied(call, path)


def conda_run(call: Call) -> None:
    options: Options = {
        "-n --name": text,
        "-p --prefix": project,
        "--cwd": folder,
        "--no-capture-output --live-stream -v --verbose": FLAG,
    }
    arguments = wrapped(call, options)
    if "/" in "".join(arguments.values("-n --name")):
        call.flag(rules.UNCLEAR_OPTION, "an environment's name that is a path")
    call.flag(rules.BUILD)  # It first runs the environment's own scripts.
    if arguments.operands:
        call.run(arguments.operands)


def run(call: Call) -> None:
    """`uv run` and its kin start a program in the project's environment."""
    options: Options = {
        "--directory": folder,
        "--project": project,
        "--group --extra --package --only-group --no-group": text,
        "-p --python": project,
        "--env-file": use,
        "--frozen --locked --no-sync --offline --dev --no-dev": FLAG,
        "--all-extras --all-groups --all-packages": FLAG,
        "-m --module --active -q --quiet --no-project --no-cache --no-progress": FLAG,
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
    if call.name not in ("uv", "poetry"):  # They have no tasks.
        toml_tasks.examine(call, argv[0].rpartition(":")[2])
    if arguments.has("-m --module"):
        call.run(["python", "-m", *argv])
    elif argv[0].endswith(".py") or argv[0] == "-":
        call.run(["python", *argv])
    else:
        call.run(argv)


def poe(call: Call) -> None:
    names = read_tasks(call, {"-C --directory --root": folder})
    for name in check_names(call, names):
        toml_tasks.examine(call, name)


def coverage_run(call: Call) -> None:
    """After its own options, it takes what Python does."""
    options: Options = {
        "--source --include --omit --context --concurrency": text,
        "--rcfile": project,
        "--data-file": output,
        "-m --module -a --append -p --parallel-mode --branch": FLAG,
    }
    arguments = wrapped(call, options)
    call.args = arguments.operands
    if arguments.has("-m --module"):
        call.args = ["-m", *call.args]
    python(call)


def sessions(call: Call, names: str) -> None:
    """Checks tox's environments or nox's sessions, as a list or as an expression."""
    for name in names.replace(",", " ").split():
        if name in ("and", "or", "not", "ALL"):
            call.flag(rules.BUILD if name in ("and", "or") else rules.UNKNOWN)
        elif _is_python_version(name.partition("-")[0]) or name in PLAIN_SESSIONS:
            call.flag(task_names.rule_for_target(name), f"{call.name} {name}")
        else:
            call.flag(task_names.rule_for_task(name), f"{call.name} {name}")


def _is_python_version(word: str) -> bool:
    return word.rstrip("0123456789.t") in ("", "py", "pypy", "python")


def tox(call: Call) -> None:
    options: Options = {
        "-e -s --session --sessions -k --keywords -f -m -t --tags": sessions,
        "-x --override": rules.INLINE_CODE,
        "--workdir --envdir": output,
    }
    arguments = Arguments(call, options, project)
    call.flag(rules.BUILD)
    for word in arguments.operands:
        project(call, word)
    # An option may take several names. What follows -- is for the tests.
    for word in arguments.operands[: len(arguments.operands) - len(arguments.values("--"))]:
        if word not in TOX_VERBS:
            sessions(call, word)
    real_systems.check_target(call)
    tables.require_project(call)
    if call.name == "tox":
        tox_ini.examine(call, arguments.values("-e"))


def sphinx_build(call: Call) -> None:
    options: Options = {"-b --builder -M -D -A -t -j": text, "-d -w": output}
    arguments = check(call, rules.BUILD, project, options)
    for path in arguments.operands[1:2]:
        output(call, path)
        if "clean" in arguments.values("-M"):
            emptied(call, path)


def pytest_setting(call: Call, setting: str) -> None:
    """Other settings can add options, or name a file to write."""
    if setting != "addopts=" and not setting.startswith(PLAIN_PYTEST_SETTINGS):
        call.flag(rules.UNCLEAR_OPTION, f"pytest -o {setting}")


def only_with_check(call: Call) -> None:
    """uv's lock and sync. Even to check, they may have to build the project."""
    if call.args in (["--check"], ["--dry-run"]) or call.verbs + call.args == ["lock", "--locked"]:
        call.flag(rules.READ if call.verbs == ["lock"] else rules.BUILD)
    else:
        call.flag(rules.INSTALL)


def build_package(call: Call) -> None:
    """hatch takes the output folder as an operand."""
    options: Options = {"-d -o --dest --output": output, "-f --format -t --target": text}
    for path in check(call, rules.BUILD, project, options).operands:
        output(call, path)


def make_migrations(call: Call) -> None:
    if "--dry-run" in call.args:
        builder()(call)
    else:
        tables.unknown(call)


DJANGO = verbs(
    {"test check showmigrations": builder({"-k": text}), "makemigrations": make_migrations}
)
LINTER = builder({"--init-hook": rules.INLINE_CODE, "-o --output --output-file": output})
INSTALL = always(rules.INSTALL)
FACTS = lister(
    {
        "-i --index-url --extra-index-url --index -f --find-links": rules.NETWORK,
        "-p --python --log": project,
    }
)
PIP = verbs(
    {". list show freeze check tree inspect": FACTS, "config": always(rules.SECRET)},
    {"--disable-pip-version-check --no-cache-dir -q --quiet -V": FLAG},
    INSTALL,
)
PYTEST: Options = {
    "-k -m -W --tb --maxfail --durations -n": text,
    "--basetemp": emptied,  # pytest empties it first.
    "--junitxml --junit-xml --html --log-file": output,
    "-p": option_names.module,
    "--pastebin": rules.REMOTE,
    "--tx --pyargs": rules.UNCLEAR_OPTION,
    "-o --override-ini": pytest_setting,
}

PROGRAMS = {
    "python pypy ipython": python,
    "pip": PIP,
    "uv": verbs(
        {
            "run": run,
            "pip": PIP,
            "tree help": FACTS,
            "lock sync": only_with_check,
            "version": bare(rules.EDIT, "--short"),
            "build format": builder({"-o --out-dir": output}),
            "python tool cache": verbs({"list find dir": FACTS}, otherwise=INSTALL),
            "publish": always(rules.REMOTE),
            "auth": always(rules.SECRET),
        },
        {"--directory": folder, "--project": project, "-q --quiet --offline --no-cache": FLAG},
        INSTALL,
    ),
    "poetry pdm pipenv rye hatch pixi": verbs(
        {
            "run": run,
            "show list graph check": FACTS,
            "env": verbs({"info list show find": FACTS}, otherwise=INSTALL),
            "build": build_package,
            "test fmt lint": builder(),
            "version": bare(rules.EDIT, "-s --short"),
            "publish": always(rules.REMOTE),
        },
        {"-C --directory": folder, "-q --quiet --no-ansi": FLAG},
        INSTALL,
    ),
    "conda mamba micromamba": verbs(
        {"run": conda_run, "list info": FACTS, "env": verbs({"list": FACTS}, otherwise=INSTALL)},
        otherwise=INSTALL,
    ),
    "pyenv pipx": verbs({"list versions version which": FACTS}, otherwise=INSTALL),
    "uvx easy_install": INSTALL,
    "twine": always(rules.REMOTE),
    "alembic": verbs(
        {"history heads branches show": builder(), "current check revision": always(rules.UNKNOWN)},
        {"-c --config": project},
        always(rules.REMOTE),
    ),
    "pytest py.test": tester(PYTEST),
    "tox nox": tox,
    "ruff": verbs(
        {
            "check format": builder({"-o --output-file": output}),
            "clean": builder(),
            "rule version config linter": lister(),
        }
    ),
    "mypy": builder({"--install-types": rules.INSTALL, "--junit-xml": output}),
    "ty pyrefly": verbs({"check": builder()}),
    "black isort flake8 pylint pyright basedpyright pyflakes pycodestyle": LINTER,
    "bandit vulture yapf autopep8 pydocstyle deptry radon": LINTER,
    "coverage": verbs(
        {"run": coverage_run, "report html xml json combine": builder({"-o -d": output})}
    ),
    "mkdocs": verbs({"build serve": builder({"-d --site-dir": output, "-f": project})}),
    "sphinx-build": sphinx_build,
    "invoke inv": tasks(),
    "poe": poe,
}
