"""grep and ripgrep, which search the contents of files."""

import os
import re

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.paths.places import PROJECT, TEMP
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.access import read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always
from bellhop.shell.values import NAME

PATTERNS = "-e --regexp"
SHARED: Options = {PATTERNS + " -A -B -C -m --max-count": text, "-f --file": read}
GREP: Options = SHARED | {
    "--include --exclude --exclude-dir -d --directories": text,
    "--color --recursive": FLAG,
}
RIPGREP: Options = SHARED | {
    "-g --glob --iglob -t --type -T --type-not -r --replace -M -j -E -d --max-depth --color --sort": text,
    "--pre --hostname-bin --pager": rules.INLINE_CODE,
    "--files --type-list": FLAG,
}
SHOW_HIDDEN = "--hidden -u --unrestricted -. -g --glob --iglob -t --type"
SOURCE_TYPES = {
    "py",
    "js",
    "ts",
    "go",
    "rust",
    "java",
    "c",
    "cpp",
    "swift",
    "kotlin",
    "md",
    "html",
    "css",
}
SECRET_BYTES = 64 * 1024


def grep(call: Call) -> None:
    is_grep = "grep" in call.name
    call.flag(rules.READ)
    arguments = Arguments(call, GREP if is_grep else RIPGREP, read)
    patterns, paths = arguments.values(PATTERNS), arguments.operands
    if arguments.has("--files --type-list"):
        call.output = folder_scan.listing(call, paths or ["."])
        return
    if not arguments.has(PATTERNS + " -f --file"):
        patterns, paths = paths[:1], paths[1:]
    # Any long option that is not listed may be a short form of --recursive.
    recursive = not is_grep or arguments.has("-r -R -d --directories --recursive")
    recursive = recursive or any(name.startswith(("--rec", "--der")) for name in arguments.unlisted)
    paths = paths or (["."] if recursive and (is_grep or not call.stdin) else [])
    for path in paths:
        read(call, path)
    if arguments.has("-l --files-with-matches"):
        call.output = folder_scan.listing(call, paths, hidden=is_grep or arguments.has(SHOW_HIDDEN))
    elif (
        not paths
        and call.stdin.endswith(NAME)
        and set(arguments.given) <= {"-v", "-i", "-E", "-F", "-e"}
    ):
        call.output = call.stdin
    if recursive and not arguments.has("-l --files-with-matches -c --count -q"):
        _check_secrets_on_the_way(call, arguments, paths, patterns, is_grep)


def _check_secrets_on_the_way(
    call: Call, given: Arguments, paths: list[str], patterns: list[str], is_grep: bool
) -> None:
    """`grep -r KEY .` prints a line of .env, and `grep -r TODO .` does not."""
    globs = given.values("--include -g --glob --iglob")
    wanted = [glob for glob in globs if not glob.startswith("!")]
    if not is_grep and not globs and set(given.values("-t --type")) <= SOURCE_TYPES:
        wanted = [f"*.{kind}" for kind in given.values("-t --type")]
    unwanted = given.values("--exclude") + [glob[1:] for glob in globs if glob.startswith("!")]
    if not is_grep and not any(name.startswith(("-u", "--un", "--no-")) for name in given.given):
        unwanted += _ignored_names(call)
    hidden = is_grep or given.has(SHOW_HIDDEN)
    links = given.has("-R -S --dereference-recursive" if is_grep else "-L --follow")
    shows_all = given.has("-v -f --file --passthru") or any(
        name.startswith("--inv") for name in given.unlisted
    )
    for top in paths:
        for path in folder_scan.suspects(call, top, hidden, links):
            if (wanted and not folder_scan.is_named(path, wanted)) or (
                not wanted and folder_scan.is_named(path, unwanted, surely=True)
            ):
                continue
            if shows_all or _may_match(call, path, patterns):
                read(call, path)


def _ignored_names(call: Call) -> list[str]:
    """What the project's .gitignore keeps ripgrep away from, unless it takes a secret's name back."""
    root = call.context.places.root or "/"
    file = os.path.join(root, ".gitignore")
    if not (
        os.path.exists(os.path.join(root, ".git"))
        and os.path.isfile(file)
        and os.access(file, os.R_OK)
    ):
        return []
    with open(file, errors="replace") as opened:
        lines = opened.read(SECRET_BYTES).splitlines()
    taken_back = [line[1:].lower() for line in lines if line.startswith("!")]
    return [] if any("*" in name or protected.is_secret(name) for name in taken_back) else lines


def _may_match(call: Call, path: str, patterns: list[str]) -> bool:
    """False only if each alternative needs some plain text that the file lacks."""
    place = call.locate(path)
    if not place or place.zone not in (PROJECT, TEMP):
        return True  # The guard opens no secret beyond these.
    file = place.real
    if (
        not os.path.isfile(file)
        or not os.access(file, os.R_OK)
        or os.path.getsize(file) > SECRET_BYTES
    ):
        return True
    with open(file, errors="replace") as opened:
        content = opened.read().lower()
    return any(
        all(word in content for word in needed) for pattern in patterns for needed in needs(pattern)
    )


def needs(pattern: str) -> list[list[str]]:
    """Lists of words. Text that matches holds every word of at least one list."""
    if len(pattern) > 1000:
        return [[]]
    # What is escaped, bracketed or optional need not be there as written.
    plain = re.sub(r"\\[xpPu0-9][\w{}]*|\\[^|(){}?]", " ", pattern)
    plain = re.sub(r"\[\^?\]?(?:\[:\w+:\]|[^\]\n])*\]", " ", plain)
    plain = re.sub(r"\([\w -]*\)[?*]", " ", plain)
    if re.search(r"\)\\?[?*{]|\(\?", plain):
        return [[]]
    plain = re.sub(
        r".\\?(?:[?*]|\{[\d,]*\\?\})", lambda found: "|" if found[0][0] == "|" else " ", plain
    )
    return [re.findall(r"\w+", alternative) for alternative in re.split(r"[|\n]", plain.lower())]


PROGRAMS = {
    "grep egrep fgrep ggrep zgrep rg": grep,
    "ag ack ugrep": always(rules.UNCLEAR_OPTION),
}
