"""The macOS script, as far as it can be checked without a Mac."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from bellhop.dialog import macos
from bellhop.dialog.fitting import MenuRow
from bellhop.dialog.screen import Screen
from bellhop.dialog.windows import Closed
from tests.dialog.mac import NODE, Mac
from tests.support import ROOT, payload, run_script

pytestmark = pytest.mark.e2e

MODULES = ROOT / ".tools/npm/node_modules"
AWKWARD = [
    'say "hi" \\',
    "-1 tests",
    "one\ntwo",
    "🎉 café 测试",
    "'); throw 1; ('",
    "${x} `y` \\n",
    "--",
]
APPLICATION = """declare const Application: {
  currentApplication(): import("@jxa/types/src/core/StandardAdditions").StandardAdditions
    & {includeStandardAdditions: boolean, activate(): void};
};"""


@pytest.fixture
def mac(home, monkeypatch):
    mac = Mac(home)
    monkeypatch.setenv("PATH", f"{mac.folder}:/usr/bin:/bin")
    return mac


@pytest.fixture
def screen(mac):
    return Screen(macos, "app", 60)


def type_check(folder, source):
    (folder / "node_modules").symlink_to(MODULES)
    (folder / "dialog.js").write_text(source)
    (folder / "application.d.ts").write_text(APPLICATION)
    flags = ["--allowJs", "--checkJs", "--noEmit", "--strict", "--skipLibCheck", "--lib", "es2017"]
    argv = [NODE, MODULES / "typescript/bin/tsc", *flags, "dialog.js", "application.d.ts"]
    return subprocess.run(argv, cwd=folder, capture_output=True, text=True)


def test_the_script_type_checks(tmp_path):
    done = type_check(tmp_path, Path(macos.SCRIPT).read_text())
    assert done.returncode == 0, done.stdout


def test_the_type_check_sees_misspellings(tmp_path):
    wrong = {
        "givingUpAfter": "givingUpAftr",
        "withPrompt": "withPromt",
        "buttonReturned": "buttonReturnd",
    }
    source = re.sub("|".join(wrong), lambda match: wrong[match[0]], Path(macos.SCRIPT).read_text())
    complaints = type_check(tmp_path, source).stdout
    assert [word for word in wrong.values() if word not in complaints] == []


@pytest.mark.parametrize("text", AWKWARD)
def test_text_arrives_intact_both_ways(mac, screen, text):
    mac.user_will({"press": "Yes"}, {"type": text, "key": "Return"}, {"pick": ["2."]})
    assert screen.press(text, "No", "Yes", cancel="No") == "Yes"
    assert screen.enter(text, "Send") == text
    assert screen.pick(text, [MenuRow("other"), MenuRow(text)]) == [1]
    message, entry, menu = mac.windows()
    assert message["text"] == entry["text"] == menu["withPrompt"] == text
    assert menu["rows"][1] == "2.  " + text.replace("\n", " ")


def test_cancelling(mac, screen):
    mac.user_will({"key": "Escape"}, {"type": "lost", "key": "Escape"}, {})
    assert screen.press("?", "Deny", "More…", "Allow", cancel="More…") == "More…"
    assert screen.enter("?", "Send") is None
    with pytest.raises(Closed, match=r"^$"):
        screen.pick("?", [MenuRow("a")])


def test_half_typed_text_is_not_sent_when_the_dialog_gives_up(mac, screen):
    mac.user_will({"type": "delete every"})
    with pytest.raises(Closed, match=r"^$"):
        screen.enter("?", "Send")


def test_rows_that_look_alike_are_told_apart(mac, screen):
    mac.user_will({"pick": ["2.", "3."]})
    assert screen.pick("?", [MenuRow("a b"), MenuRow("a  b"), MenuRow("c, d")], multiple=True) == [
        1,
        2,
    ]


def test_a_fourth_button_is_an_error(mac, screen):
    mac.user_will({"press": "a"})
    with pytest.raises(Closed, match="error -50"):
        screen.press("?", "a", "b", "c", "d", cancel="b")


@pytest.mark.parametrize("move", [{"key": "Return"}, {"key": "Escape"}, {"error": -1713}, {}])
@pytest.mark.parametrize("name", ["Bash", "Edit", "ExitPlanMode", "AskUserQuestion.single"])
def test_no_key_error_or_timeout_decides_anything(mac, name, move):
    mac.user_will(*[move] * 5)
    done = run_script("dialog", payload(f"PermissionRequest.{name}"))
    assert mac.windows()
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_call_piped_in_by_hand(mac):
    mac.user_will({"press": "Allow once"})
    done = run_script(
        "dialog", {"tool_name": "Bash", "cwd": "/srv/shop", "tool_input": {"command": "git push"}}
    )
    assert json.loads(done.stdout)["hookSpecificOutput"]["decision"] == {"behavior": "allow"}
    assert mac.windows()[0]["withTitle"] == "Claude Code: shop"
