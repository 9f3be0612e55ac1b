"""The docs, against the code. `.venv/bin/python -m tests.test_docs` rewrites docs/settings.md."""

import json
import re

import pytest

from bellhop.cli.sections import sections
from bellhop.guard import rules
from tests.support import ROOT

SETTINGS = ROOT / "docs/settings.md"
MARK = "<!-- The tables below are written from the code: see tests/test_docs.py. -->\n"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def settings_page():
    lines = []
    for section in sections():
        lines += ["", f"## {section.name}", "", "| Setting | Default | Meaning |", "|---|---|---|"]
        for key, setting in section.settings.items():
            meaning = re.sub(r"([*|<])", r"\\\1", setting.help)
            choices = " Choices: " + ", ".join(f"`{choice}`" for choice in setting.choices) + "."
            default = json.dumps(setting.default, ensure_ascii=False)
            if setting.choices:
                meaning += choices
            lines.append(f"| `{section.name}.{key}` | `{default}` | {meaning} |")
    return SETTINGS.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


def test_the_settings_reference_matches_the_code():
    assert SETTINGS.read_text() == settings_page()


def test_the_guards_page_names_every_rule():
    page = (ROOT / "docs/guard.md").read_text()
    assert [rule for rule in rules.BY_NAME if f"`{rule}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


if __name__ == "__main__":
    SETTINGS.write_text(settings_page())
