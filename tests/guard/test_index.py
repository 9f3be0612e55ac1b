"""The index against the tables. `.venv/bin/python -m tests.guard.test_index` writes it anew."""

import textwrap
from collections import Counter
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "lib/bellhop/guard/programs"
HEADING = '''"""The programs in each family's table.

After changing a table, run `.venv/bin/python -m tests.guard.test_index`, which writes this file.
"""

'''


def names_by_family():
    families = {}
    for file in sorted(FOLDER.glob("[a-z]*.py")):
        rows = getattr(import_module(f"bellhop.guard.programs.{file.stem}"), "PROGRAMS", {})
        if rows:
            families[file.stem] = sorted(" ".join(rows).split())
    return families


def index_text():
    lines = ["FAMILIES = {"]
    for family, names in names_by_family().items():
        lines.append(f'    "{family}": """')
        for line in textwrap.wrap(" ".join(names), 90, break_on_hyphens=False):
            lines.append(f"        {line}")
        lines.append('    """,')
    return HEADING + "\n".join(lines) + "\n}\n"


def test_the_index_matches_the_tables():
    advice = "run .venv/bin/python -m tests.guard.test_index"
    assert (FOLDER / "names.py").read_text() == index_text(), advice


def test_no_program_is_in_two_rows():
    counts = Counter(name for names in names_by_family().values() for name in names)
    assert [name for name, count in counts.items() if count > 1] == []


if __name__ == "__main__":
    (FOLDER / "names.py").write_text(index_text())
