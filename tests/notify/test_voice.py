import json

import pytest

from bellhop.notify import voice
from bellhop.notify.settings import VoiceSettings
from tests.support import bellhop, configure

LISTING = """\
Albert              en_US    # Hello! My name is Albert.
Amélie              fr_CA    # Bonjour! Je m’appelle Amélie.
Bad News            en_US    # Hello! My name is Bad News.
Eddy (English (UK)) en_GB    # Hello! My name is Eddy.
Eddy (English (UK)) en_GB    # Hello! My name is Eddy.
Fiona (Enhanced)    en-scotland # Hello! My name is Fiona.
Eddy (French (France)) fr_FR # Bonjour.
Samantha (English (US)) en_US # Hello! My name is Samantha.
"""


@pytest.fixture
def said(fp, on_path):
    """What a `say` that lacks the voice Alex has spoken."""
    spoken = []
    on_path.update(("say", "espeak-ng"))
    fp.keep_last_process(True)
    fp.register(["say", "-v", "?"], stdout=LISTING, occurrences=9)
    fp.register(["say", "-f", "-", "-v", "Alex"], returncode=1, stderr="Voice `Alex' not found.")
    fp.register(["say", "-f", "-", fp.any()], stdin_callable=spoken.append)
    return spoken


def test_fault_18_a_missing_voice_falls_back_to_the_systems(said, fp):
    configure(voice={"name": "Alex"})
    assert "Alex is not installed" in bellhop("try", "voice").output
    assert (said, list(fp.calls[-1])) == (["A sample project has finished"], ["say", "-f", "-"])


def test_fault_18_a_name_with_brackets_is_kept_whole(said, fp):
    assert json.loads(bellhop("voice", "list", "en_gb", "--json").output) == [
        {"name": "Eddy (English (UK))", "language": "en_GB"}
    ]
    bellhop("voice", "set", "eddy (english (uk))", "--rate", 210)
    bellhop("try", "voice")
    assert list(fp.calls[-1]) == ["say", "-f", "-", "-r", "210", "-v", "Eddy (English (UK))"]


def test_a_voice_is_found_without_its_language(said):
    bellhop("voice", "set", "Samantha", "--rate", 200)
    assert VoiceSettings.load().name == "Samantha (English (US))"


def test_every_shape_of_row_is_listed(said):
    names = ["Albert", "Amélie", "Bad News", "Eddy (English (UK))", "Fiona (Enhanced)"]
    names += ["Eddy (French (France))", "Samantha (English (US))"]
    assert [each.name for each in voice.installed()] == names


def test_trying_a_voice_saves_nothing_and_says_what_to_check(said, fp):
    printed = bellhop("voice", "try", "Amélie").output
    assert fp.calls[-1][-1] == "Amélie"
    assert "check the volume" in printed and "bellhop voice on" in printed
    assert VoiceSettings.load() == VoiceSettings()


def test_on_speaks_alerts_and_off_stops(desk):
    bellhop("voice", "on")
    desk.send("Stop")
    bellhop("voice", "off")
    desk.send("PermissionRequest.Bash")
    assert desk.spoken == ["app has finished"]


def test_own_phrases_are_spoken_as_text_with_secrets_masked(desk):
    bellhop("voice", "on")
    bellhop("voice", "phrase", "finished", "{project} says {detail}")
    desk.send("Stop", last_assistant_message="[[[volm 0]] {project} password=hunter2")
    assert desk.spoken == ["app says [ [ [volm 0]] {project} password=***"]
    bellhop("voice", "phrase", "finished")
    assert VoiceSettings.load().phrases == {}


def test_an_alert_that_ended_while_it_waited_its_turn_is_not_spoken(said):
    voice.speak("Too late", VoiceSettings(), cancel=lambda: True)
    assert said == []


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("set Albrt", 'Did you mean "Albert"?'),
        ("set Eddy", '"Eddy (English (UK))", "Eddy (French (France))"'),
        ("set --rate 5", "80 to 450"),
        ("set", "name a voice or a rate"),
        ("phrase finshed Done", 'Did you mean "finished"?'),
        ("phrase finshed", 'Did you mean "finished"?'),
        ("phrase finished {branch}", "no other braces"),
    ],
)
def test_a_bad_choice_is_explained(said, args, message):
    assert message in str(bellhop("voice", *args.split()).exception)
    assert VoiceSettings.load() == VoiceSettings()


def test_with_no_engine_the_package_is_named():
    assert "install the package espeak-ng" in str(bellhop("voice", "on").exception)
