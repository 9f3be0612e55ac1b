"""Checks of the ways to reach the user. None of them shows, says or posts anything."""

import os
import shlex
import time

from bellhop.base import programs
from bellhop.base.errors import BellhopError
from bellhop.dialog.screen import find_back_end
from bellhop.doctor.diagnosis import Diagnosis
from bellhop.doctor.installation import logged_today
from bellhop.notify import banner, mute, voice
from bellhop.notify.settings import AlertSettings, VoiceSettings
from bellhop.presence.probes import over_ssh
from bellhop.prompts import away
from bellhop.slack import answering, credential


def check_dialogs() -> Diagnosis:
    if find_back_end():
        return Diagnosis("ok", "their program is there. `bellhop try dialog` opens samples")
    if over_ssh():
        return Diagnosis("off", "none open over SSH, so prompts stay in the terminal")
    detail = "they need osascript, or zenity and a display, so prompts stay in the terminal"
    if programs.available("zenity"):
        return Diagnosis("warn", detail, "Run Claude Code on a desktop.")
    return Diagnosis("warn", detail, "Install the package zenity.")


def check_away() -> Diagnosis:
    if absence := away.current():
        detail = f"you are marked as away, {absence.describe()}"
        return Diagnosis("warn", detail, "If you are back, run `bellhop back`.")
    return Diagnosis("ok", "you are not marked as away")


def check_mute() -> Diagnosis:
    if until := mute.until():
        detail = f"alerts are muted until {time.strftime('%a %H:%M', time.localtime(until))}"
        return Diagnosis("warn", detail, "To have them now, run `bellhop unmute`.")
    return Diagnosis("ok", "alerts are not muted")


def check_banners() -> Diagnosis:
    method = AlertSettings.load().banner
    if method == "off":
        return Diagnosis("off", "alerts.banner is off")
    if sender := _banner_sender(method):
        return Diagnosis("ok", f"sent by {sender}. `bellhop try banner` shows whether they arrive")
    return Diagnosis(
        "warn",
        "nothing here is known to show one, so the terminal's bell rings",
        "Use a terminal with notifications, such as Ghostty or iTerm2, "
        "or install notify-send (libnotify-bin).",
    )


def _banner_sender(method: str) -> str | None:
    if not banner.prefers_terminal(method):
        return banner.desktop_program()
    return "your terminal" if banner.reaches_terminal() else None


def check_voice() -> Diagnosis:
    if not VoiceSettings.load().enabled:
        return Diagnosis("off", "`bellhop voice on` turns it on")
    try:
        return Diagnosis("ok", f"spoken by {voice.engine()}. `bellhop try voice` plays a sample")
    except BellhopError as error:
        fix = f"{error} Or run `bellhop voice off`."
        return Diagnosis("fail", "it is on, but nothing can speak", fix)


def check_slack() -> Diagnosis:
    if not credential.exists():
        return Diagnosis("off", "`bellhop slack setup` turns it on")
    kind = "webhook" if credential.load().webhook else "bot token"
    if os.stat(credential.path()).st_mode & 0o077:
        fix = f"Run `chmod 600 {shlex.quote(credential.path())}`."
        return Diagnosis("fail", "others can read the credential", fix)
    if refusals := logged_today("slack: "):
        detail = f"a post failed in the last day: {refusals[-1]}"
        return Diagnosis("warn", detail, "Run `bellhop try slack`.")
    if answering.login():
        kind += " that takes your answers"
    return Diagnosis("ok", f"a {kind} is stored. `bellhop try slack` posts with it")


def check_own_command() -> Diagnosis:
    if not AlertSettings.load().command:
        return Diagnosis("off", "alerts.command is not set")
    if failures := logged_today("command: "):
        detail = f"it failed in the last day: {failures[-1]}"
        return Diagnosis("warn", detail, "Run `bellhop try command`.")
    return Diagnosis("ok", "alerts.command is set. `bellhop try command` runs it")
