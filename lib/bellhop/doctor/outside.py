"""Checks of what Bellhop calls on: gh, the desktop's programs and Slack. None shows, says or posts anything."""

import os
import shlex

from bellhop.alerts import banner, slack_login, voice
from bellhop.alerts.settings import ALERTS, VOICE
from bellhop.base import config, programs
from bellhop.base.errors import BellhopError
from bellhop.dialog.screen import find_back_end
from bellhop.doctor.installation import logged_today
from bellhop.doctor.result import Result
from bellhop.presence.probes import over_ssh


def check_gh() -> Result:
    if not programs.available("gh"):
        fix = "Install it from https://cli.github.com, or run `claude plugin disable gh-ci-status@bellhop`."
        return Result("fail", "the CI band needs gh, which is not on your PATH", fix)
    code = programs.run(["gh", "auth", "status"], 10, cwd="/").code
    if code == programs.TIMED_OUT:
        return Result("fail", "gh did not answer in 10 s", "Check the network, then run `gh auth status`.")
    if code:
        return Result("fail", "gh is logged out, or cannot reach GitHub", "Run `gh auth status`, then `gh auth login`.")
    return Result("ok", "logged in")


def check_dialogs() -> Result:
    if find_back_end():
        return Result("ok", "their program is there. `bellhop try dialog` opens samples")
    if over_ssh():
        return Result("off", "none open over SSH, so prompts stay in the terminal")
    fix = "Run Claude Code on a desktop." if programs.available("zenity") else "Install the package zenity."
    return Result("warn", "they need osascript, or zenity and a display, so prompts stay in the terminal", fix)


def check_banners() -> Result:
    method = config.load(ALERTS)["banner"]
    if method == "off":
        return Result("off", "alerts.banner is off")
    if banner.prefers_terminal(method):
        sender = "your terminal" if banner.terminal_osc() else None
    else:
        sender = banner.desktop_program()
    if sender:
        return Result("ok", f"sent by {sender}. `bellhop try banner` shows whether they arrive")
    fix = "Use a terminal with notifications, such as Ghostty or iTerm2, or install notify-send (libnotify-bin)."
    return Result("warn", "nothing here is known to show one, so the terminal's bell rings", fix)


def check_voice() -> Result:
    if not config.load(VOICE)["enabled"]:
        return Result("off", "`bellhop voice on` turns it on")
    try:
        return Result("ok", f"spoken by {voice.engine()}. `bellhop try voice` plays a sample")
    except BellhopError as error:
        return Result("fail", "it is on, but nothing can speak", f"{error} Or run `bellhop voice off`.")


def check_slack() -> Result:
    if not slack_login.exists():
        return Result("off", "`bellhop slack setup` turns it on")
    login = slack_login.load()
    if os.stat(slack_login.path()).st_mode & 0o077:
        return Result("fail", "others can read the credential", f"Run `chmod 600 {shlex.quote(slack_login.path())}`.")
    if refusals := logged_today("slack: "):
        return Result("warn", f"a post failed in the last day: {refusals[-1]}", "Run `bellhop try slack`.")
    return Result("ok", f"a {'webhook' if login.webhook else 'bot token'} is stored. `bellhop try slack` posts with it")
