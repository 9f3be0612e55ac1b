"""Says whether a path that exists is something that a build tool would ordinarily be given.

After an option that no table lists, `tests/test_app.py` is an operand of pytest. `notes.txt` is
not, so it must be the option's value, and may be about to be overwritten.
"""

import os

from bellhop.guard.rulekit import task_names
from bellhop.guard.rulekit.call import Call

WEB = "js jsx mjs cjs ts tsx mts cts vue svelte astro css scss sass less html snap feature"
# The endings of a language's sources, and the tools that work on nothing else.
LANGUAGES = {
    "py pyi ipynb feature": """
        python python3 pytest py.test mypy ruff black isort flake8 pylint pyright basedpyright
        pyflakes pycodestyle bandit vulture yapf autopep8 pydocstyle deptry radon ty pyrefly
        coverage tox nox
    """,
    WEB: """
        node tsx jest vitest mocha ava tap tsc tsgo vue-tsc eslint oxlint xo standard stylelint
        madge typedoc esbuild rollup webpack tsup swc babel postcss tailwindcss sass vite playwright
        cypress
    """,
    "go": "go gofmt goimports gofumpt staticcheck revive errcheck gosec golangci-lint gotestsum",
    "rs": "cargo rustc rustfmt",
    "java kt kts scala class jar": """
        javac kotlinc scalac ktlint detekt scalafmt google-java-format checkstyle javap
    """,
    "rb rake erb gemspec": "ruby rspec rails rubocop standardrb erb_lint brakeman",
    "php phpt": "phpunit pest phpstan psalm pint phpcs",
    "cs fs sln slnx csproj fsproj dll": "dotnet",
    "ex exs heex erl gleam": "mix rebar3 gleam",
    "c cc cpp cxx h hh hpp m mm s o a so cu proto": """
        cc c++ gcc g++ clang clang++ clang-format clang-tidy cppcheck
    """,
    "swift": "swift swift-format swiftformat swiftlint",
    "dart": "dart flutter",
    "zig zon": "zig",
    "sh bash bats": "bats",
    "sql": "sqlfluff",
    "lua": "stylua luacheck",
}
# These check files of every kind, or files that have no ending.
READ_ANYTHING = """
    prettier biome oxfmt dprint treefmt codespell typos cspell vale markdownlint
    markdownlint-cli2 yamllint taplo hadolint actionlint zizmor shellcheck shfmt cloc scc
    editorconfig-checker commitlint pre-commit prek lefthook hk nixfmt alejandra statix deadnix
"""
# An operand of these is a target, a filter or a folder of documents, so it may be called `docs`.
TAKE_ANY_FOLDER = "make gradle gradlew ninja just task nx turbo cargo cmake sphinx-build mdbook"
SOURCE_FOLDERS = "src source sources lib app apps packages test tests __tests__ spec e2e"
SETTINGS_ENDINGS = (".toml", ".ini", ".cfg", ".yml", ".yaml", ".neon", ".dist", "rc", "ignore")
MAX_ENTRIES = 2000


def is_ordinary(call: Call, path: str) -> bool:
    """Whether it is a source in the tool's language, or a folder of them."""
    endings = _source_endings(call.name)
    if call.name in READ_ANYTHING.split() or (not endings and _passes_on_any_file(call)):
        return True
    endings = endings or _dotted(" ".join(LANGUAGES))
    real = os.path.normpath(os.path.join(call.cwd, path))
    if not os.path.isdir(real):
        return real.lower().endswith(endings)
    if real == call.cwd or call.name in TAKE_ANY_FOLDER.split():
        return True
    is_named_for_sources = os.path.basename(real).lower() in SOURCE_FOLDERS.split()
    return is_named_for_sources or _holds_sources(real, endings)


def is_settings_file(path: str) -> bool:
    name = os.path.basename(path).lower()
    return name.endswith(SETTINGS_ENDINGS) or "config" in name or "rc." in name


def _passes_on_any_file(call: Call) -> bool:
    """A script that lints or formats may be for documents too."""
    said = task_names.words(" ".join(call.argv[:3]))
    return not said.isdisjoint(("lint", "format", "fmt", "prettier"))


def _source_endings(program: str) -> tuple[str, ...]:
    """Empty for a program that belongs to no one language."""
    for endings, tools in LANGUAGES.items():
        if program in tools.split():
            return _dotted(endings)
    return ()


def _dotted(endings: str) -> tuple[str, ...]:
    return tuple("." + ending for ending in endings.split())


def _holds_sources(folder: str, endings: tuple[str, ...]) -> bool:
    seen = 0
    for _, folders, files in os.walk(folder):
        if any(name.endswith(endings) for name in files):
            return True
        folders[:] = [name for name in folders if name != "node_modules" and name[0] != "."]
        seen += len(folders) + len(files)
        if seen > MAX_ENTRIES:
            break
    return False
