"""Finds the commands in PowerShell text, well enough for deny and ask rules."""

import re

TOKEN = re.compile(
    r"""(?P<comment> <\#.*?(?:\#>|\Z) | \#[^\n]* )
      | (?P<separator> [;|&\n(){}] | [$@]\( )
      | (?P<word> (?: '[^']*'? | "(?:`.|[^"`])*"? | `. | (?![$@]\()[^\s;|&(){}'"`] )+ )""",
    re.VERBOSE | re.DOTALL,
)
QUOTES = str.maketrans("", "", "'\"`")
# These start the command that follows, or run their arguments as text.
WRAPPERS = {".", "return", "sudo", "env", "time", "wsl", "start", "start-process", "saps"}
EVALUATORS = {"iex", "invoke-expression", "pwsh", "powershell", "cmd", "bash", "sh", "zsh"}
OWN_OPTIONS = {"-filepath", "-argumentlist", "-command", "-c", "/c", "-noprofile", "-wait", "-lc"}
MAX_DEPTH = 5


def commands_in(text: str, depth: int = 0) -> list[list[str]]:
    """Each command as its words, those inside `$(...)` and script blocks too."""
    if depth > MAX_DEPTH:
        return []
    found: list[list[str]] = []
    statements: list[list[str]] = [[]]
    for token in TOKEN.finditer(re.sub(r"`\r?\n", " ", text)):
        word = token["word"]
        if token["separator"]:
            statements.append([])
        elif word:
            statements[-1].append(word.translate(QUOTES))
            if '"' in word and "$(" in word:
                found += commands_in(word.partition("$(")[2].removesuffix('"'), depth + 1)
    for words in statements:
        found += _unwrapped(words, depth)
    return found


def _unwrapped(words: list[str], depth: int) -> list[list[str]]:
    if words and words[0].startswith("$"):  # `$out = npm test`
        words = " ".join(words).partition("=")[2].split()
    if not words:
        return []
    program = re.sub(r"(?i)\.(exe|cmd|bat)$", "", words[0].replace("\\", "/"))
    found = [[program, *words[1:]]]
    if program.rpartition("/")[2].lower() in WRAPPERS | EVALUATORS:
        rest = [word for word in words[1:] if word.lower() not in OWN_OPTIONS]
        found += commands_in(" ".join(rest).replace(",", " "), depth + 1)
    return found
