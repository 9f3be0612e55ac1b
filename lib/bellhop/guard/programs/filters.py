"""sed, awk and jq, whose scripts can do more than print."""

from bellhop.base.slow import re
from bellhop.guard import rules
from bellhop.guard.rulekit import sed_script
from bellhop.guard.rulekit.access import read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

MAX_SCRIPT = 10_000
SED: Options = {
    "-e --expression": text,
    "-f --file": rules.INLINE_CODE,
    "-i -I --in-place": rules.EDIT,
    "-n -E -r -u -s -z --quiet --silent --null-data --regexp-extended": FLAG,
}
# Each of these lets awk run a command or open a file, or hides a word that does.
AWK_ESCAPES = ("ARGV", "SYMTAB", "\\\n")
JQ: Options = {
    "-f --from-file -L --split-exp": rules.INLINE_CODE,
    "-i --inplace --in-place": rules.EDIT,
    "--indent": text,
}
YQ: Options = JQ | {"-s --expression": rules.INLINE_CODE, "-o -p -I": text}
JQ_PAIRS = {"--arg": text, "--argjson": text, "--slurpfile": read, "--rawfile": read}
JQ_WORD_START = r"(?<![\w.\"-])"  # Not a field, a string, or the end of a longer name.
JQ_ENVIRONMENT = JQ_WORD_START + r"(?:str)?env(?:subst)?\b(?!\s*:)|\$\s*ENV"
JQ_LOADING = JQ_WORD_START + r"(?:(?:import|include)\s*\"|(?:load\w*|strload|eval|system)\s*\()"


def sed(call: Call) -> None:
    call.flag(rules.READ)
    arguments = Arguments(call, SED, read)
    scripts, paths = arguments.values("-e --expression"), arguments.operands
    if arguments.has("-i") and paths[:1] == [""]:
        paths = paths[1:]  # The backup suffix, on macOS.
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    if arguments.unlisted:
        call.flag(rules.UNCLEAR_OPTION, arguments.unlisted[0])
    script = "\n".join(scripts).replace(values.NUMBER, "1")
    if not (_can_be_read(script) and sed_script.only_prints(script)):
        call.flag(rules.INLINE_CODE)
    _check_files(call, paths, in_place=arguments.has("-i -I --in-place"))


def _can_be_read(script: str) -> bool:
    return values.is_known(script) and len(script) <= MAX_SCRIPT


def _check_files(call: Call, paths: list[str], in_place: bool) -> None:
    for path in paths:
        if in_place:
            write(call, path)
        else:
            read(call, path)


def awk(call: Call) -> None:
    call.flag(rules.READ)
    arguments = Arguments(call, {"-F -v": text, "-f": rules.INLINE_CODE}, read, until_operand=True)
    program, *paths = arguments.operands or [""]
    if arguments.unlisted or not _can_be_read(program) or _reaches_out(program):
        call.flag(rules.INLINE_CODE)
    elif "ENVIRON" in program:
        call.flag(rules.SECRET, "the environment")
    elif _prints_elsewhere(program):
        call.flag(rules.INLINE_CODE)
    _check_files(call, paths, in_place=False)


def _reaches_out(program: str) -> bool:
    squeezed = "".join(program.split())
    # To gawk, @name is an include or a call of any function.
    has_at_name = any(part[:1].isidentifier() for part in squeezed.split("@")[1:])
    if has_at_name or "system(" in squeezed or any(word in program for word in AWK_ESCAPES):
        return True
    # Alone, getline only takes the next line of the input.
    return "getline" in program and ("<" in program or "|" in program.replace("||", ""))


def _prints_elsewhere(program: str) -> bool:
    """Whether a print has a redirect. Anywhere else, > compares and | is part of a pattern."""
    rest = program
    while "print" in rest and (">" in rest or "|" in rest):
        rest = rest.partition("print")[2]
        statement = _first_statement(rest)
        if "/" in statement or "#" in statement:
            # A pattern or a comment could hide where the statement ends.
            return ">" in rest or "|" in rest
        if ">" in statement or "|" in statement:
            return True
    return False


def _first_statement(program: str) -> str:
    """The text up to the first ; or }, without its strings."""
    statement = ""
    in_string = False
    chars = iter(program)
    for char in chars:
        if char == '"':
            in_string = not in_string
        elif in_string:
            if char == "\\":
                next(chars, "")
        elif char in ";}":
            break
        else:
            statement += char
    return statement


def jq(call: Call) -> None:
    call.flag(rules.READ)
    _take_named_values(call)
    is_yq = call.name == "yq"
    arguments = Arguments(call, YQ if is_yq else JQ, read)
    operands = arguments.operands
    if operands[:1] in (["e"], ["eval"]):
        operands = operands[1:]
    program, *paths = operands or [""]
    check_filter(call, program)
    if is_yq and not paths:
        paths = operands  # It takes a lone operand for a file, if there is one of that name.
    _check_files(call, paths, in_place=arguments.has("-i"))


def _take_named_values(call: Call) -> None:
    """Checks and removes the options that take two words, a name and a value."""
    unread, call.args = call.args[::-1], []
    while unread:
        word = unread.pop()
        if word in JQ_PAIRS and len(unread) > 1:
            unread.pop()
            JQ_PAIRS[word](call, unread.pop())
        else:
            call.args.append(word)


def check_filter(call: Call, program: str) -> None:
    """Checks a program in jq's language."""
    if values.UNKNOWN in program:
        call.flag(rules.UNKNOWN_VALUE)
    elif _has_word(program, "env ENV", JQ_ENVIRONMENT):
        call.flag(rules.SECRET, "the environment")
    elif _has_word(program, "import include load eval system", JQ_LOADING):
        call.flag(rules.INLINE_CODE)


def _has_word(program: str, words: str, pattern: str) -> bool:
    """Whether `pattern` matches, which it cannot do without one of `words`."""
    if not any(word in program for word in words.split()):
        return False
    return re.search(pattern, program) is not None


PROGRAMS = {
    "sed": sed,
    "awk gawk mawk nawk": awk,
    "jq gojq jaq yq": jq,
}
