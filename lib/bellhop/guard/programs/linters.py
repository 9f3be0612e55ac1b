"""Linters and formatters that belong to no one language."""

from bellhop.guard.access import output, text
from bellhop.guard.tables import builder, verbs

PROGRAMS = {
    "shellcheck shfmt yamllint hadolint markdownlint markdownlint-cli2 codespell typos vale stylua luacheck": builder(),
    "nixfmt alejandra statix deadnix treefmt tflint editorconfig-checker commitlint cspell bats zizmor": builder(),
    "actionlint": builder({"-shellcheck -pyflakes --shellcheck --pyflakes": "inline-code"}),
    "cloc scc": builder({"-o --out --output --report-file": output, "--extract-with": "inline-code"}),
    "taplo dprint buf sqlfluff": verbs({"check fmt format lint build": builder({"--dialect": text})}),
}
