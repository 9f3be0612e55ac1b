import tempfile

from bellhop.demo import scenes
from bellhop.install import samples, stage
from tests.install.helpers import snapshot
from tests.support import bellhop, fake_program


def test_the_demo_shows_each_hook_and_leaves_nothing_behind(real_programs, home, monkeypatch):
    for program in ("osascript", "say", "gh", "claude", "notify-send", "zenity"):
        fake_program(home / "real", program, f"echo {program} >>'{home}/disturbed'")
    monkeypatch.setenv("PATH", f"{home}/real:/usr/bin:/bin")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "config"))
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    before = snapshot(home)

    result = bellhop("demo")

    assert result.exit_code == 0, (result.output, result.exception)
    assert result.stdout.count("Sample: ") == len(scenes.SCENES)
    for command, decision in samples.SAMPLES.items():
        assert f"{samples.OUTCOMES[decision]:9}  {command}" in result.stdout
    for words in (
        "$ bellhop undo --yes",
        "never committed",
        "[ Allow once ]",
        "has a question",
        "#128",
        "Failed",
        "fix-login",
        "42%",
        f"❯ {scenes.REQUEST}",
    ):
        assert words in result.stdout
    assert snapshot(home) == before


def test_a_dead_guard_gets_no_sample_right(real_programs):
    with stage.set_up(lambda script: ["/usr/bin/true"]) as sandbox:
        assert [trial.is_right for trial in samples.try_guard(sandbox)] == [False] * len(
            samples.SAMPLES
        )
