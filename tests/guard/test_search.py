import random
import re
from contextlib import suppress

import pytest

from bellhop.guard.programs.search import needs

PARTS = ["a", "b", "ab", "c", "|", "(", ")", "?", "*", "+", "[ab]", "[^|]", "[]a]", ".", r"\w", r"\|", "{0,2}", "^"]


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_text_that_matches_holds_the_words_that_a_pattern_needs():
    rng, matched = random.Random(1), 0
    for _ in range(8000):
        pattern, line = "".join(rng.choices(PARTS, k=rng.randint(1, 7))), "".join(rng.choices("abc|x", k=3))
        with suppress(re.error):
            if re.search(pattern, line):
                matched += 1
                assert any(all(word in line for word in words) for words in needs(pattern)), (pattern, line)
    assert matched > 500
