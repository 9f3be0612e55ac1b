"""Recognises a rule that can never match, and says which rule was probably meant."""

from bellhop.base.slow import difflib
from bellhop.client.event import COMMAND_TOOLS
from bellhop.guard.policy.user_rule import ACCESS, TOOLS, split_tool

TOOLS_BY_LOWER_NAME = {tool.lower(): tool for tool in TOOLS}
OPERATORS = ("&&", "||", "|", "|&", ";", "&")
REDIRECTS = (">", "2>", "&>", "<")
QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’"}
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff\x7f"

Mistake = tuple[str, str]  # What is wrong, and the rule that was probably meant.


def describe(text: str) -> str:
    """Why the rule can never match, with the likely fix. Empty for a sound rule."""
    mistake = _find(text.strip())
    if not mistake:
        return ""
    cause, meant = mistake
    for _ in range(3):  # A rule can have several slips.
        if further := _find(meant):
            meant = further[1]
    return f'the rule "{text}" can never match: {cause}. Did you mean "{meant}"?'


def _find(text: str) -> Mistake | None:
    if mistake := _in_characters(text) or _in_tool(text):
        return mistake
    tool, inner = split_tool(text)
    if text.startswith("mcp__"):
        return _in_mcp_name(inner)
    if not tool:
        return _in_bare_word(inner) or _in_command(inner)
    mistake = _in_brackets(tool, inner)
    if not mistake:
        return None
    cause, meant = mistake
    return cause, f"{tool}({meant})" if meant else tool


def _in_characters(text: str) -> Mistake | None:
    if not text.isprintable() and any(map(_is_invisible, text)):
        return "it has an invisible character", "".join(filter(str.isprintable, text))
    if len(text) > 2 and text[0] in QUOTES and text.find(QUOTES[text[0]], 1) == len(text) - 1:
        return "the quotes are part of it", text[1:-1]
    for dash in (" –", " —"):
        start = text.find(dash)
        if start >= 0 and text[start + 2 : start + 3].isalpha():
            return "it has a long dash", text.replace(dash, " --")
    return None


def _is_invisible(char: str) -> bool:
    is_half_an_emoji = "\ud800" <= char <= "\udfff"
    return char in INVISIBLE or is_half_an_emoji or (char < " " and not char.isspace())


def _in_tool(text: str) -> Mistake | None:
    """A slip in the `Tool(` and `)` around a rule."""
    name, bracket, rest = text.partition("(")
    if not bracket:
        return _without_brackets(text)
    tool = TOOLS_BY_LOWER_NAME.get(name.strip().lower())
    if not tool:
        return _in_unknown_tool(name, rest) if name.isalpha() else None
    if name != tool:
        return f'the tool is spelled "{tool}("', f"{tool}({rest}"
    joined = rest.replace(",", "").replace(" ", "")
    if any(f"){other}(" in joined for other in TOOLS):
        return "it is several rules in one", f"{tool}({rest.partition(')')[0]})"
    if not rest.endswith(")"):
        return "it must end with its bracket", f"{tool}({rest.replace(')', '').rstrip(',')})"
    return None


def _without_brackets(text: str) -> Mistake | None:
    first, *rest = text.replace(":", " ", 1).split(maxsplit=1) or [""]
    if first in TOOLS and rest:
        return "what follows a tool goes in brackets", f"{first}({rest[0].removesuffix(')')})"
    return None


def _in_unknown_tool(name: str, rest: str) -> Mistake | None:
    if name[0].isupper() and rest.startswith("*") and rest.endswith(")"):
        return None  # Another tool's rule is matched against its whole input.
    if close := difflib.get_close_matches(name.capitalize(), TOOLS, 1, cutoff=0.7):
        return f'there is no tool "{name}"', f"{close[0]}({rest}"
    if name.islower() and name != "shell":
        return "a command takes no brackets", f"{name} {rest.removesuffix(')')}".strip()
    return f'there is no tool "{name}" that takes a pattern', f"Bash({rest}"


def _in_brackets(tool: str, inner: str) -> Mistake | None:
    if not inner:
        return "its brackets are empty", ""
    if mistake := _in_characters(inner):
        return mistake
    if tool in COMMAND_TOOLS:
        return _in_command(inner.removesuffix(":*"))
    if tool in ACCESS:
        return _in_path(inner)
    if tool == "WebFetch":
        return _in_address(inner)
    if tool != "WebSearch" and not inner.startswith(("*", "{")):
        return f"it is matched against all of the input of {tool}", f"*{inner}*"
    return None


def _in_mcp_name(name: str) -> Mistake | None:
    if name == "mcp__":
        return "it names no server", "mcp__*"
    if name.endswith(("__", ":*", " *")):
        return "it ends unlike a tool's name", name.rstrip("_: *")
    return None


def _in_bare_word(word: str) -> Mistake | None:
    if " " in word:
        return None
    if word.lower() in ("webfetch", "websearch", "notebookedit") and word not in TOOLS:
        return "a tool's name has capitals", TOOLS_BY_LOWER_NAME[word.lower()]
    if word.lower().startswith(("mcp_", "mcp:")) and word[4:].strip("_*"):
        names = word[4:].replace(":", "_").strip("_").split("_", 1)
        return "two underscores part an MCP name", "__".join(
            ["mcp", *(n.lstrip("_") for n in names)]
        )
    if word.endswith(":*"):
        return "`:*` works only inside Bash(...)", word.removesuffix(":*") + " *"
    if word.endswith(("/", "/**")) or word.startswith(".env"):
        return "it is a path, and no command", f"Read({word})"
    return None


def _in_command(command: str) -> Mistake | None:
    first, *rest = command.split() or [""]
    if first.startswith("^") or (first.endswith(".*") and first[:-2].isalpha()):
        plain = command.strip("^$").replace(".*", " *").replace("\\s", " ").replace("\\b", "")
        return "it is a regular expression", " ".join(plain.split())
    name, equals, value = first.partition("=")
    if name.isidentifier() and equals and value[:1] not in QUOTES and rest not in ([], ["*"]):
        return "an assignment is matched apart from its command", " ".join(rest)
    return _in_shell_syntax([first, *rest])


def _in_shell_syntax(words: list[str]) -> Mistake | None:
    """Rules see each command by itself, after the shell has done its work."""
    for position, word in enumerate(words):
        if any(mark in word for mark in "'\"\\") or word in ("-exec", "-c"):
            return None  # What follows may be one argument.
        if word in OPERATORS or word.endswith(";"):
            before = [*words[:position], word.strip("&|;")]
            meant = " ".join(words[position + 1 :]) or " ".join(before).strip()
            return "each part of a list or a pipe is matched by itself", meant
        if word.startswith(REDIRECTS):
            return _in_redirect(words, position)
        if _is_variable(word):
            meant = " ".join([*words[:position], "*", *words[position + 1 :]])
            return f"the shell replaces {word} before a rule sees it", meant
    return None


def _in_redirect(words: list[str], position: int) -> Mistake:
    cause = "a redirect is matched by a path rule"
    target = "".join(words[position : position + 2]).lstrip("2&<>")
    if words[position].endswith("&1") or target in ("", "*", "/dev/null"):
        return cause, " ".join(words[:position]) or "Edit(*)"
    tool = "Read" if words[position].startswith("<") else "Edit"
    return cause, f"{tool}({target})"


def _is_variable(word: str) -> bool:
    name = word.partition("/")[0].strip("${}")
    return word.startswith("$") and name != "HOME" and (name.isidentifier() or "(" in name)


def _in_path(path: str) -> Mistake | None:
    if path.startswith("!"):
        return "a rule cannot be negated", path.lstrip("!")
    if path.endswith(":*"):
        return "`:*` is for commands", path.removesuffix(":*") + "/**"
    if _is_variable(path):
        return "only ~ and $HOME are filled in", path.partition("/")[2] or "*"
    head, brace, rest = path.partition("{")
    choices, closed, tail = rest.partition("}")
    if brace and closed and "," in choices:
        return "braces need one rule for each choice", head + choices.partition(",")[0] + tail
    return None


def _in_address(address: str) -> Mistake | None:
    host = address.removeprefix("domain:").strip().rpartition("://")[2].partition("/")[0]
    host = host.partition(":")[0]
    if address.startswith("domain:") and address != f"domain:{host}":
        return "a domain is only the name of a host", f"domain:{host}"
    if not address.startswith(("domain:", "http", "*")):
        return 'a host goes after "domain:"', f"domain:{host}"
    return None
