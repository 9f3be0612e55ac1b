from bellhop.client import transcript
from tests.support import ROOT

SAMPLE = ROOT / "tests/payloads/transcript.jsonl"


def test_a_line_still_being_written_is_passed_over(tmp_path):
    last = transcript.last_prompt(str(SAMPLE))
    (tmp_path / "t").write_bytes(
        SAMPLE.read_bytes() + b'{"type":"user","origin":{"kind":"human"},"mess'
    )
    assert transcript.prompt_text(last)
    assert transcript.last_prompt(str(tmp_path / "t")) == last


def test_a_missing_or_empty_transcript_has_no_prompt(tmp_path):
    (tmp_path / "empty").touch()
    assert (
        transcript.last_prompt(str(tmp_path / "empty"))
        == transcript.last_prompt(str(tmp_path / "none"))
        == {}
    )
