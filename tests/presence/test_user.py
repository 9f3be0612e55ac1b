import io
import time

import pytest

from bellhop.base import state
from bellhop.presence import probes, terminal
from bellhop.presence.user import Presence, Watch, Where
from tests.support import configure

TERMINAL = "com.googlecode.iterm2"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [
        float(int(time.time()))
    ]  # Any further ahead, and the state just written would be pruned as old.
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


@pytest.fixture
def prints(fp, on_path):
    """Says what a command prints from now on."""
    outputs = {}

    def reply(process):
        process.stdout = io.StringIO(outputs[tuple(process.args)])

    def register(*argv, out):
        if argv not in outputs:
            on_path.add(argv[0])
            fp.register(argv, callback=reply, occurrences=500)
        outputs[argv] = out

    return register


@pytest.fixture
def mac(prints, monkeypatch):
    monkeypatch.setenv("__CFBundleIdentifier", TERMINAL)

    def arrange(idle=1, locked="false", front=TERMINAL):
        prints(
            "ioreg",
            "-c",
            "IOHIDSystem",
            "-r",
            "-d",
            "1",
            out=f'  |   "HIDIdleTime" = {idle * 10**9}\n',
        )
        prints(
            "ioreg", "-n", "Root", "-d1", "-a", out=f"\t<key>IOConsoleLocked</key>\n\t<{locked}/>\n"
        )
        prints("lsappinfo", "front", out="ASN:0x0-0x1b01b:\n")
        bundle = f'"{front}"' if front else "[ NULL ]"
        prints(
            "lsappinfo",
            "info",
            "-only",
            "bundleid",
            "ASN:0x0-0x1b01b:",
            out=f'"CFBundleIdentifier"={bundle}\n',
        )

    return arrange


@pytest.fixture
def tmux(prints, monkeypatch, clock):
    monkeypatch.setenv("TMUX", "/tmp/tmux-1/default,1,0")
    monkeypatch.setenv("TMUX_PANE", "%3")
    argv = ("tmux", "display-message", "-p", "-t", "%3", probes.PANE_FORMAT)

    def arrange(flags, idle=0, viewer=None):
        """`viewer` is the variables of the terminal that is attached."""
        monkeypatch.setattr(terminal, "variables_of", {7: viewer}.get)
        prints(*argv, out=f"{flags} {clock[0] - idle:.0f} {7 if viewer else 0}\n")

    return arrange


def test_with_nothing_to_ask_it_cannot_be_known():
    assert Watch().look() == Presence(Where.UNKNOWN)


@pytest.mark.parametrize(
    ("desktop", "expected"),
    [
        ({}, Presence(Where.PRESENT, focused=True)),
        ({"idle": 29}, Presence(Where.PRESENT, focused=True)),
        ({"idle": 45}, Presence(Where.AWAY, 45)),
        ({"locked": "true", "idle": 4}, Presence(Where.AWAY, 4, focused=False)),
        ({"front": None}, Presence(Where.PRESENT, focused=False)),  # Such as our own dialog.
    ],
)
def test_on_a_mac(mac, desktop, expected):
    mac(**desktop)
    assert Watch().look() == expected


def test_another_application_counts_after_ten_seconds_on_end(mac, clock):
    watch = Watch()
    for passed, front, where in [
        (0, "com.apple.Safari", Where.PRESENT),
        (8, TERMINAL, Where.PRESENT),
        (1, "com.apple.Safari", Where.PRESENT),
        (9, "com.apple.Safari", Where.PRESENT),
        (1, "com.apple.Safari", Where.AWAY),
    ]:
        clock[0] += passed
        mac(front=front)
        assert watch.look(fresh=True).where is where


def test_the_next_prompt_is_spared_that_wait_for_a_minute(mac, clock):
    mac(front="com.apple.Safari")
    watch = Watch("s")
    watch.look()
    clock[0] += 10
    watch.look()
    clock[0] += 20
    assert Watch("s").look() == Presence(Where.AWAY, 30, focused=False)
    clock[0] += 61
    assert Watch("s").look().where is Where.PRESENT


def test_corrupt_memory_is_ignored(mac):
    mac(front="com.apple.Safari")
    state.write("elsewhere-s", {"left": "x", "seen": []})
    assert Watch("s").look().where is Where.PRESENT


def test_the_limits_are_settings(mac):
    configure(presence={"idle_seconds": 5})
    mac(idle=6)
    assert Watch().look().where is Where.AWAY


@pytest.mark.parametrize(
    ("flags", "idle", "where"),
    [
        ("1 1 0 1", 0, Where.PRESENT),
        ("1 1 0 1", 40, Where.AWAY),
        ("0 1 0 1", 0, Where.AWAY),  # Detached.
        ("1 0 0 1", 0, Where.AWAY),  # Another window.
        ("1 1 1 0", 0, Where.AWAY),  # Another pane is zoomed.
        ("1 1 0 0", 0, Where.PRESENT),  # Another pane has only just got the focus.
        ("no server", 0, Where.UNKNOWN),
    ],
)
def test_in_tmux(tmux, flags, idle, where):
    tmux(flags, idle)
    assert Watch().look().where is where


def test_over_ssh_the_desktop_is_not_the_users(mac, tmux, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "1 2 3 4")
    mac(idle=900, locked="true")
    tmux("1 1 0 1")
    assert Watch().look().where is Where.PRESENT


def test_on_x11(prints, monkeypatch, clock):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("WINDOWID", str(0x2A00006))
    prints(
        "xprop",
        "-root",
        "_NET_ACTIVE_WINDOW",
        out="_NET_ACTIVE_WINDOW(WINDOW): window id # 0x2a00006\n",
    )
    watch = Watch()
    assert watch.look() == Presence(Where.PRESENT, focused=True)
    clock[0] += 30
    assert watch.look() == Presence(Where.AWAY, 30)
    prints("xprintidle", out="2000\n")
    assert watch.look(fresh=True) == Presence(Where.PRESENT, focused=True)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert watch.look() == Presence(Where.UNKNOWN)


def test_on_gnome(prints, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    prints(*probes.GNOME_IDLE, out="(uint64 61000,)\n")
    assert Watch().look() == Presence(Where.AWAY, 61)


@pytest.mark.parametrize(("hint", "where"), [("yes", Where.AWAY), ("no", Where.UNKNOWN)])
def test_an_unlocked_screen_does_not_show_that_anyone_is_there(prints, monkeypatch, hint, where):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    prints("loginctl", "show-session", "auto", "-p", "LockedHint", out=f"LockedHint={hint}\n")
    assert Watch().look().where is where


def test_an_lsappinfo_that_says_nothing_leaves_the_focus_unknown(mac, prints):
    mac()
    prints("lsappinfo", "info", "-only", "bundleid", "ASN:0x0-0x1b01b:", out="")
    assert Watch().look() == Presence(Where.PRESENT)


def test_either_key_shows_a_locked_screen(mac, prints):
    mac()
    keys = "<key>CGSSessionScreenIsLocked</key>\n<true/>\n<key>IOConsoleLocked</key>\n<false/>"
    prints(*probes.MAC_LOCK, out=keys)
    assert Watch().look().where is Where.AWAY


def test_in_tmux_the_attached_terminal_counts_and_not_the_first(mac, tmux):
    mac(front="com.mitchellh.ghostty")
    tmux("1 1 0 1", viewer={"__CFBundleIdentifier": "com.mitchellh.ghostty"})
    assert Watch().look() == Presence(Where.PRESENT, focused=True)


def test_attached_over_ssh_an_unattended_mac_does_not_count(mac, tmux):
    mac(idle=900, locked="true")
    tmux("1 1 0 1", viewer={"SSH_CONNECTION": "1 2 3 4"})
    assert (Watch().look().where, probes.over_ssh()) == (Where.PRESENT, True)


def test_started_over_ssh_and_attached_at_the_desk(mac, tmux, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "1 2 3 4")
    mac(locked="true")
    tmux("1 1 0 1", viewer={"TERM": "xterm"})
    assert (Watch().look().where, probes.over_ssh()) == (Where.AWAY, False)


@pytest.mark.parametrize(("on_desktop", "in_tmux"), [(900, 1), (1, 900)])
def test_the_smaller_idle_time_counts(mac, tmux, on_desktop, in_tmux):
    mac(idle=on_desktop)
    tmux("1 1 0 1", in_tmux)
    assert Watch().look().where is Where.PRESENT


def test_the_hooks_of_one_prompt_share_their_probes_and_slow_down(mac, clock, fp):
    mac()
    watches = [Watch("s") for _ in range(3)]
    counts = []
    for _ in range(2):
        fp.calls.clear()
        for _ in range(60):
            clock[0] += 1
            assert {watch.look().where for watch in watches} == {Where.PRESENT}
        counts.append(len(fp.calls))
    assert counts[0] <= 45 and counts[1] <= 15


def test_a_new_prompt_uses_no_reading_from_before_it(mac, clock):
    mac(idle=900)
    earlier = Watch("s")
    clock[0] += 1
    earlier.look()
    clock[0] += 1
    mac(idle=0)
    assert Watch("s").look().where is Where.PRESENT


def test_an_old_reading_never_starts_an_absence(mac, clock):
    mac(front="com.apple.Safari")
    watch = Watch()
    for _ in range(2):
        watch.look()
        clock[0] += 9
    clock[0] -= 8
    mac()
    assert watch.look() == Presence(Where.PRESENT, focused=True)
