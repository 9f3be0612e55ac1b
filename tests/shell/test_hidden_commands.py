"""Texts in which a shell would run `MARK`, or more than the tree shows. They are never run."""

import pytest

from bellhop.client.event import Event, ToolCall
from bellhop.guard.assess import assess
from bellhop.guard.commands import commands_in
from bellhop.guard.verdict import Verdict

IN_HEREDOCS = [
    *("cat <<END\n`MARK`\nEND", "cat <<END\nfirst\n  $(MARK)\nEND", "cat <<-END\n\t$(MARK)\n\tEND"),
    *(
        "cat <<E'N'D\nx\nEND\nMARK\nE'N'D",
        "cat <<END\nEN\\\nD\nMARK\nEND",
        "cat <<'END'\n END\necho '\nEND\nMARK\n#'",
    ),
    *(
        'git commit -m "$(cat <<END\nsee `MARK`\nEND\n)"',
        "cat <<'A\nB'\nA\nB\nMARK",
        "echo $(cat <<E\nE\nls; MARK\n)",
    ),
]
AFTER_ESCAPES = [
    *(
        "ls\n\\MARK x",
        "ls\n\\\nMARK x",
        "echo a\\\n#b; MARK",
        "echo \\ #b; MARK",
        "echo a\r#b; MARK",
        "ls \\\r\nMARK",
    ),
    *('echo "$\\\n(MARK)"', "echo $'\\\\'; MARK #'", "ls | ls | ls\nMARK 2>&1"),
]
IN_EXPANSIONS = [
    *(
        "echo ${V:-`MARK`}",
        "echo ${V#$(MARK)}",
        "echo ${V/a/`MARK`}",
        "echo ${V^^$(MARK)}",
        "echo ${V:-<(MARK)}",
    ),
    *(
        "echo \"${V:-'$(MARK)'}\"",
        "echo `echo \\`MARK\\``",
        "echo `ls` `MARK`",
        "echo $(( '$(MARK)' ))",
    ),
    *("[[ a =~ `MARK` ]]", "[ a || MARK ]", "[ a =~ b;MARK ]", "v='a[$(MARK)]'; echo $((v))"),
]
AFTER_KEYWORDS = [
    "time MARK",
    "coproc MARK",
    "time ! MARK",
    "repeat 2 MARK",
    "nocorrect MARK",
    "- MARK",
]
IN_BASH = ["ls >&'/tmp/$(MARK)'", "export V={ls,'MARK'}; $V"]
IN_ZSH = [
    *(
        "{MARK}",
        "{reboot}",
        "ls {PATH} >/dev/null",
        "cat =(MARK)",
        "echo ${(e):-'$(MARK)'}",
        "ls *(e:'MARK':)",
    ),
    "2&>/dev/null MARK",
]


def verdict(text, folder):
    return assess(Event.for_call(ToolCall.shell(text), str(folder / "project"))).verdict


@pytest.mark.parametrize(
    "text", [*IN_HEREDOCS, *AFTER_ESCAPES, *IN_EXPANSIONS, *AFTER_KEYWORDS, *IN_BASH, *IN_ZSH]
)
def test_a_hidden_push_is_neither_approved_nor_judged(text, tmp_path):
    assert verdict(text.replace("MARK", "git push"), tmp_path) >= Verdict.RISKY


@pytest.mark.parametrize(
    "text", ["find . 2>/dev/null -delete", "git >/dev/null push", "[ a > b ]", "git pu\\\nsh"]
)
def test_words_that_the_tree_files_elsewhere(text, tmp_path):
    assert verdict(text, tmp_path) >= Verdict.RISKY


@pytest.mark.parametrize("pattern", ["*", "??", "[a-z][a-z]"])
def test_a_pattern_does_not_name_the_program(pattern, tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/ls").touch()
    assert verdict(f"touch gh && {pattern}", tmp_path) == Verdict.RISKY


def test_other_features_get_each_program_with_its_folder(tmp_path):
    found = commands_in(
        "cd /usr && timeout 5 git -C lib push origin; echo 'gh pr create'", str(tmp_path)
    )
    assert (["git", "push", "origin"], "/usr/lib") in found
    assert [words[0] for words, _ in found] == ["cd", "timeout", "git", "echo"]
