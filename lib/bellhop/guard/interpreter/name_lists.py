"""Recognises the usual ways to list the names in a .env file or the environment, without values."""

import os
import re

from bellhop.guard import rules
from bellhop.guard.paths import contents
from bellhop.guard.rulekit import variable_names
from bellhop.guard.rulekit.call import Call

# Each one's words, with no spaces or quotes, and without the file.
CUTS = ("cut-d=-f1", "cut-f1-d=", "awk-F={print$1}", "seds/=.*//", "seds/=.*$//")
GREP_NAMES = r"grep(?:-o|-oE|-Eo|-o-E|-E-o)\^(?:\[(?:A-Z|a-z|0-9|_|\^#?=#?)+\](?:\*|\\?\+)?)+=?"
MASKS = ("seds/=.*/=", "seds/=.*$/=", "sed-Es/=.*/=", "sed-Es/=.+/=")
MASK_WORDS = ("", "redacted", "hidden", "set", "xxx", "masked")
KEEP_LINES_WHOLE = ("cat", "env", "printenv", "sort", "grep", "head")


def is_listed_by(call: Call, earlier: list[Call]) -> bool:
    """Whether `call` drops the value of every setting that it, or the pipe before it, reads."""
    if call.name not in ("cut", "awk", "sed", "grep") or not _shows_no_secret(call):
        return False
    if not all(map(_keeps_lines_whole, earlier)):
        return False
    return all(map(_reads_only_settings, (*earlier, call)))


def _reads_only_settings(call: Call) -> bool:
    if call.name in ("env", "printenv"):
        return _environment_has_short_values(call)
    secrets = [finding for finding in call.findings if finding.rule == rules.SECRET]
    return all(found.paths and _has_a_setting_a_line(found.paths[0]) for found in secrets)


def _shows_no_secret(call: Call) -> bool:
    """It drops every value, or picks one setting that is known to be harmless."""
    words = [word for word in call.argv if not os.path.isfile(os.path.join(call.cwd, word))]
    written = "".join(words).replace(" ", "")
    if picked := re.fullmatch(r"grep(?:-E)?\^(\w+)=", written):
        return variable_names.is_printable(picked[1])
    if written.startswith(MASKS):
        mask = written.rpartition("/=")[2].removesuffix("/")
        return written.count("/") == 3 and mask.strip("*<>[].…").lower() in MASK_WORDS
    return written in CUTS or re.fullmatch(GREP_NAMES, written) is not None


def _keeps_lines_whole(call: Call) -> bool:
    options = {word for word in call.args if word.startswith("-") and not word[1:].isdigit()}
    if call.name in ("env", "printenv") and call.args:
        return False
    return call.name in KEEP_LINES_WHOLE and options <= {"-E", "-i", "-v", "-e"}


def _environment_has_short_values(call: Call) -> bool:
    """A value of several lines would show from its second line on."""
    is_loaded = call.context.secrets.are_loaded
    return not is_loaded and not any("\n" in value for value in os.environ.values())


def _has_a_setting_a_line(file: str) -> bool:
    text = contents.head(file)
    if text is None or os.path.getsize(file) > contents.HEAD_BYTES:
        return False
    return all(map(_is_setting_or_remark, text.splitlines()))


def _is_setting_or_remark(line: str) -> bool:
    name, equals, value = line.strip().removeprefix("export ").partition("=")
    if not name or name.startswith("#"):
        return not any(map(contents.is_random, name.split()))
    is_name = name.strip().isidentifier() and not contents.is_random(name)
    return bool(equals) and is_name and value.count('"') % 2 == 0
