"""sed, awk and jq, whose scripts can do more than print."""

import re

from bellhop.guard import rules
from bellhop.guard.rulekit.access import read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

MAX_SCRIPT = 10_000
BRACKETS = r"\[\^?\]?(?:\[:\w+:\]|[^\]\n\[]|\[(?![:.=]))*+\]"
SED_ADDRESS = rf"(?:\d+(?:~\d+)?|\+\d+|\$|/(?:\\.|{BRACKETS}|[^/\\\[\n])*+/I?)"
SED_SUBSTITUTE = rf"[sy](?P<end>[/|#,@:!%~])(?:(?!(?P=end))(?:\\.|{BRACKETS}|[^\\\[\n]))*+(?P=end)"
SED_SUBSTITUTE += r"(?:(?!(?P=end))(?:\\.|[^\\\n]))*+(?P=end)[gpiI0-9]*"
# Only commands that print, drop or rearrange lines: no w, r or e.
SED_COMMAND = rf"(?:[pPdDnNgGhHxqQl=]|{SED_SUBSTITUTE})(?= *(?:[;}}\n]|$))"
SED_SCRIPT = rf"(?:[\s;}}]|(?:{SED_ADDRESS}(?: *, *{SED_ADDRESS})?)? *!? *(?:\{{|{SED_COMMAND}))*+"
AWK_STRING = r'"(?:\\.|[^"\\])*+"'


def sed(call: Call) -> None:
    call.flag(rules.READ)
    options: Options = {
        "-e --expression": text,
        "-f --file": rules.INLINE_CODE,
        "-i -I --in-place": rules.EDIT,
        "-n -E -r -u": FLAG,
    }
    arguments = Arguments(call, options, read)
    scripts, paths = arguments.values("-e --expression"), arguments.operands
    if arguments.has("-i") and paths[:1] == [""]:
        paths = paths[1:]  # The backup suffix, on macOS.
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    script = "\n".join(scripts).replace(values.NUMBER, "1")
    if arguments.unlisted and not set(arguments.unlisted) <= {
        "-s",
        "-z",
        "--quiet",
        "--regexp-extended",
    }:
        call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
    if not _is_plain(script) or not (_prints_a_range(script) or re.fullmatch(SED_SCRIPT, script)):
        call.flag(rules.INLINE_CODE)
    for path in paths:
        (write if arguments.has("-i -I --in-place") else read)(call, path)


def _prints_a_range(script: str) -> bool:
    """The usual script, which needs no pattern compiled."""
    return script.endswith("p") and script[:-1].replace(",", "").isdecimal()


def _is_plain(script: str) -> bool:
    return values.is_known(script) and len(script) <= MAX_SCRIPT


def awk(call: Call) -> None:
    call.flag(rules.READ)
    arguments = Arguments(call, {"-F -v": text, "-f": rules.INLINE_CODE}, read, until_operand=True)
    program, *paths = arguments.operands or [""]
    if (
        arguments.unlisted
        or not _is_plain(program)
        or re.search(r"system\s*\(|getline|ARGV|SYMTAB|@|\\\n", program)
    ):
        call.flag(rules.INLINE_CODE)
    elif "ENVIRON" in program:
        call.flag(rules.SECRET, "the environment")
    elif any(_redirects(program[found.end() :]) for found in re.finditer("print", program)):
        call.flag(rules.INLINE_CODE)
    for path in paths:
        read(call, path)


def _redirects(after_print: str) -> bool:
    """Elsewhere `>` compares and `|` is part of a pattern. A slash or comment could hide where the statement ends."""
    statement = re.split("[;}]", re.sub(AWK_STRING, "", after_print))[0]
    suspect = after_print if "/" in statement or "#" in statement else statement
    return ">" in suspect or "|" in suspect


def jq(call: Call) -> None:
    call.flag(rules.READ)
    words, call.args = call.args[::-1], []
    while words:  # These take two values.
        word = words.pop()
        if word in ("--arg", "--argjson", "--slurpfile", "--rawfile") and len(words) > 1:
            _, value = words.pop(), words.pop()
            (read if word.endswith("file") else text)(call, value)
        else:
            call.args.append(word)
    options: Options = {
        "-f --from-file -L --split-exp": rules.INLINE_CODE,
        "-i --inplace --in-place": rules.EDIT,
        "--indent": text,
    }
    if call.name == "yq":
        options |= {"-s --expression": rules.INLINE_CODE, "-o -p -I": text}
    arguments = Arguments(call, options, read)
    operands = arguments.operands[arguments.operands[:1] in (["e"], ["eval"]) :]
    check_filter(call, operands[0] if operands else "")
    # yq takes a lone operand for a file if there is one of that name.
    for path in operands[call.name != "yq" or len(operands) > 1 :]:
        (write if arguments.has("-i") else read)(call, path)


def check_filter(call: Call, program: str) -> None:
    if values.UNKNOWN in program:
        call.flag(rules.UNKNOWN_VALUE)
    elif "env" in program.lower() and re.search(
        r"(?<![\w.\"-])(?:str)?env(?:subst)?\b|\$ENV", program
    ):
        call.flag(rules.SECRET, "the environment")
    elif any(
        word in program for word in ("import", "include", "load", "eval", "system")
    ) and re.search(
        r"(?<![\w.\"-])(?:(?:import|include)\s*\"|(?:load\w*|strload|eval|system)\s*\()", program
    ):
        call.flag(rules.INLINE_CODE)


PROGRAMS = {
    "sed gsed": sed,
    "awk gawk mawk nawk": awk,
    "jq gojq jaq yq": jq,
}
