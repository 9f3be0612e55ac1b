import os
import time

import pytest

from bellhop.base import environment, programs


def test_text_arrives_intact_and_no_terminal_is_given(real_programs):
    script = 'test -t 1 && echo terminal; printf "%s|" "$1"; cat; echo oops >&2; exit 3'
    result = programs.run(["sh", "-c", script, "-", '-$(x) "é"'], 10, stdin="in 🛎")
    assert result == (3, '-$(x) "é"|in 🛎', "oops\n")


def test_empty_input_ends(real_programs):
    assert programs.run(["cat"], 10) == (0, "", "")


def test_a_missing_program_or_folder_is_a_result(real_programs):
    assert programs.run(["no-such-program"], 10).code == programs.MISSING
    assert programs.run(["true"], 10, cwd="/no/such/folder").code == programs.MISSING


@pytest.mark.parametrize(
    ("timeout", "cancels", "code"), [(1, False, programs.TIMED_OUT), (60, True, programs.CANCELLED)]
)
def test_a_stopped_program_is_gone(real_programs, tmp_path, timeout, cancels, code):
    pid = tmp_path / "pid"
    argv = ["sh", "-c", 'echo $$ > "$0.new"; mv "$0.new" "$0"; exec sleep 60', str(pid)]
    assert programs.run(argv, timeout, cancel=lambda: cancels and pid.exists()).code == code
    time.sleep(0.1)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


def test_the_environment_is_cleaned(real_programs, monkeypatch):
    for name in ("CLICOLOR_FORCE", "ZENITY_OK", "ANTHROPIC_API_KEY", "SLACK_BOT_TOKEN", "KEPT"):
        monkeypatch.setenv(name, "marked")
    assert [line for line in programs.run(["env"], 10).out.split() if "marked" in line] == [
        "KEPT=marked"
    ]
    assert "ANTHROPIC_API_KEY" in environment.cleaned("claude")


def test_registered_commands_are_faked(fp):
    fp.register(["gh", "repo", "view"], stdout="faked")
    assert programs.run(["gh", "repo", "view"], 10).out == "faked"
    with pytest.raises(pytest.fail.Exception):
        programs.run(["gh", "pr", "list"], 10)
