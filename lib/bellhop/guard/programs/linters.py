"""Linters and formatters that belong to no one language."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.options import FLAG
from bellhop.guard.rulekit.tables import builder, tester, verbs
from bellhop.guard.rulekit.writes import output

PROGRAMS = {
    "shellcheck": builder({"-s --shell -o -e -f -S": text}),
    "bats": tester({"-o --output --gather-test-outputs-in": output}),
    "shfmt yamllint hadolint markdownlint markdownlint-cli2 codespell typos": builder(),
    "vale stylua luacheck nixfmt alejandra statix deadnix treefmt": builder(),
    "tflint": builder({"--init": rules.INSTALL}),
    "editorconfig-checker commitlint cspell zizmor": builder(),
    "actionlint": builder({"-shellcheck -pyflakes --shellcheck --pyflakes": rules.INLINE_CODE}),
    "cloc scc": builder(
        {
            "-o --out --output --report-file --ignored --found --counted --categorized": output,
            "--sql --write-lang-def": output,
            "--extract-with": rules.INLINE_CODE,
            "--by-file": FLAG,
        }
    ),
    "taplo dprint buf sqlfluff": verbs(
        {"check fmt format lint build": builder({"--dialect": text})}
    ),
}
