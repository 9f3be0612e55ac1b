import random
import re
from contextlib import suppress

import pytest

from bellhop.guard.programs import search
from bellhop.guard.rulekit.patterns import needs

PARTS = [
    "a",
    "b",
    "ab",
    "c",
    "|",
    "(",
    ")",
    "?",
    "*",
    "+",
    "[ab]",
    "[^|]",
    "[]a]",
    ".",
    r"\w",
    r"\|",
    "{0,2}",
    "{2}",
    "<",
    "=",
    ":",
    "!",
    "^",
]


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_text_that_matches_holds_the_words_that_a_pattern_needs():
    rng, matched = random.Random(1), 0
    for _ in range(8000):
        pattern, line = (
            "".join(rng.choices(PARTS, k=rng.randint(1, 7))),
            "".join(rng.choices("abc|x<=", k=3)),
        )
        with suppress(re.error):
            if re.search(pattern, line):
                matched += 1
                assert any(all(word in line for word in words) for words in needs(pattern)), (
                    pattern,
                    line,
                )
    assert matched > 500


def test_a_file_that_cannot_be_opened_leaves_the_other_parts_their_verdicts(
    weigh, project, monkeypatch
):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    (project / ".env").write_text("A=1")
    monkeypatch.setattr(search.contents, "head", refuse)
    assert weigh("grep -r zebra .").rule == "unaccounted"
    assert weigh("grep -r zebra .; sudo ls").rule == "sudo"


def test_a_secret_outside_the_project_is_not_opened_to_see_if_it_matches(weigh, project, home):
    (home / ".netrc").write_text("machine example.com")
    (project / "linked").mkdir()
    (project / "linked/netrc").symlink_to(home / ".netrc")
    assert weigh("grep -R zebra linked").rule == "secret"
