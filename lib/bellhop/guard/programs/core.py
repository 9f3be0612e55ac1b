"""Core utilities that show files, names and facts."""

from bellhop.guard import rules
from bellhop.guard.rulekit import folder_scan
from bellhop.guard.rulekit.access import read, read_tree, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import bare, check, lister, reader, tool
from bellhop.guard.rulekit.variables import is_secret
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

# The files that these lists name cannot be checked.
LISTS: Options = {"--files0-from --files-from": rules.UNKNOWN_VALUE}


def selects_lines(call: Call, operands: list[str]) -> None:
    """A choice of lines from a list of harmless names is still such a list."""
    if not operands and call.stdin.endswith(values.NAME):
        call.output = call.stdin
    elif any(
        (place := call.locate(path)) and place.real in call.context.downloads for path in operands
    ):
        call.output = values.DOWNLOAD
    else:
        call.output = values.unknown_from(call.stdin, *operands)


def cat(call: Call) -> None:
    selects_lines(call, check(call, rules.READ, read, {}).operands)
    if not call.args and call.stdin:
        call.output = call.stdin


def head(call: Call) -> None:
    arguments = check(call, rules.READ, read, {"-n -c --lines --bytes": text})
    selects_lines(call, arguments.operands + arguments.values("-c --bytes"))


def sort(call: Call) -> None:
    options: Options = {
        "-k -t -S": text,
        "-o --output -T --temporary-directory": write,
        "--compress-program": rules.INLINE_CODE,
    }
    selects_lines(call, check(call, rules.READ, read, options | LISTS).operands)


def input_then_output(call: Call) -> None:
    valued = "-f -s -w" if call.name == "uniq" else "-c -g -l -s -o -n -cols -len"
    operands = check(call, rules.READ, read, {valued: text}).operands
    for path in operands[1:]:
        write(call, path)


def wc(call: Call) -> None:
    if not check(call, rules.READ, read, LISTS).operands and call.args in (["-l"], ["-c"], ["-w"]):
        call.output = values.NUMBER


def echo(call: Call) -> None:
    call.flag(rules.READ)
    said = " ".join(call.args)
    call.output = values.unknown_from(said) if "\\" in said or said.startswith("-") else said + "\n"


def printf(call: Call) -> None:
    call.flag(rules.READ)
    layout, *items = call.args or [""]
    call.output = values.unknown_from(*call.args)
    # -v and %n assign, and zsh evaluates what %d is given. Either can run commands.
    conversions = {
        part.lstrip("-+ #0123456789.")[:1] for part in layout.replace("%%", "").split("%")[1:]
    }
    if (
        layout.startswith("-v")
        or values.UNKNOWN in layout
        or "n" in conversions
        or (
            conversions - {"s", "b", "q"}
            and any("[" in item or values.UNKNOWN in item or "=" in item for item in items)
        )
    ):
        call.flag(rules.UNKNOWN_VALUE)


def test(call: Call) -> None:
    """`-v` and sums evaluate array subscripts, which can run commands."""
    call.flag(rules.READ)
    words = call.args
    for index, word in enumerate(words):
        is_sum = call.name == "[[" and word in ("-eq", "-ne", "-lt", "-le", "-gt", "-ge")
        could_split = (
            call.name != "[["
            and word.startswith(values.UNKNOWN)
            and words[index + 1 : index + 2] == [word]
        )
        sides = words[max(index - 1, 0) : index + 2 : 2]
        if (
            word in ("-v", "-R", "-t")
            or could_split
            or (is_sum and not all(map(values.is_number, sides)))
        ):
            call.flag(rules.UNKNOWN_VALUE)


def numbers_only(call: Call) -> None:
    call.flag(rules.READ if all(map(values.is_number, call.args)) else rules.UNKNOWN_VALUE)


def set_options(call: Call) -> None:
    names = ("pipefail", "errexit", "nounset", "xtrace")
    is_strictness = all(
        word in names or (word[:1] in "-+" and word[1:] and not word[1:].strip("euxo"))
        for word in call.args
    )
    call.flag(
        rules.SECRET if not call.args else rules.READ if is_strictness else rules.UNACCOUNTED, "set"
    )


def names_only(call: Call) -> None:
    """`read` and `unset` evaluate anything but a plain name."""
    call.flag(
        rules.READ
        if all(word == "-r" or word.isidentifier() for word in call.args)
        else rules.UNACCOUNTED
    )


def ls(call: Call) -> None:
    call.flag(rules.READ)
    if call.is_piped and call.args in ([], ["-1"], ["-t"]):
        call.output = folder_scan.listing(call, ["."], hidden=False)
        call.lists_all_of = call.cwd


def pwd(call: Call) -> None:
    call.flag(rules.READ)
    call.output = values.UNKNOWN if call.args else call.cwd


def date(call: Call) -> None:
    options: Options = {
        "-d --date -r -v": text,
        "-f --file": read,
        "-s --set": rules.SYSTEM,
        "-I -Iseconds -Iminutes": FLAG,
    }
    arguments = check(call, rules.READ, text, options)
    if not all(word.startswith("+") for word in arguments.operands) and not arguments.has("-j"):
        call.flag(rules.SYSTEM)
    if (
        len(call.args) == 1
        and call.args[0].startswith("+%")
        and not call.args[0].strip("+%YmdHMSFsN-_")
    ):
        call.output = (
            values.NUMBER
            if call.args[0][1:].replace("%", "").strip("YmdHMSs") == ""
            else values.NAME
        )


def seq(call: Call) -> None:
    call.flag(rules.READ)
    if all(map(values.is_number, call.args)):
        call.output = values.NUMBER


def nproc(call: Call) -> None:
    call.flag(rules.READ)
    call.output = values.NUMBER


def pager(call: Call) -> None:
    check(
        call,
        rules.READ if set(call.args) <= {"-R", "-S", "-F", "-X", "-N"} else rules.INLINE_CODE,
        read,
        {},
    )


def part_of_path(call: Call) -> None:
    call.flag(rules.READ)
    if (
        len(call.args) == 1
        and "/" in call.args[0].strip("/")
        and values.UNKNOWN not in call.args[0]
    ):
        parent, _, name = call.args[0].rstrip("/").rpartition("/")
        call.output = parent if call.name == "dirname" else name


def printenv(call: Call) -> None:
    named = [name for name in call.args if name.isidentifier() and not is_secret(name)]
    call.flag(rules.READ if named and named == call.args else rules.SECRET, "the environment")


PROGRAMS = {
    "cat": cat,
    "head tail": head,
    "sort": sort,
    "uniq xxd": input_then_output,
    "wc": wc,
    "echo": echo,
    "printf": printf,
    "test [ [[": test,
    "exit return break continue shift": numbers_only,
    "set": set_options,
    "read unset": names_only,
    "ls": ls,
    "pwd": pwd,
    "date": date,
    "seq": seq,
    "basename dirname": part_of_path,
    "cd pushd popd true false : sleep yes tr expr realpath readlink stat df which whereis type": lister(),
    "whoami id groups uname uptime tty locale getconf cal who w free vm_stat lscpu lsblk tput": lister(),
    "eza exa lsd dust duf tokei clear factor": lister(),
    "jobs wait whatis apropos": lister({"-x -p -C": rules.UNCLEAR_OPTION}),
    "nproc": nproc,
    "bc": reader(),
    "du": lister(LISTS | {"-d": text}),
    "tree": lister({"-I -P -L": text, "-o": write, "-R --fromfile": rules.UNCLEAR_OPTION}),
    "nl tac rev fold fmt expand unexpand column comm join od hexdump strings cmp zcat gzcat bzcat xzcat": reader(),
    "cut paste": reader({"-d -f -c -b --delimiter --fields": text}),
    "md5 md5sum sha1sum sha256sum sha512sum shasum cksum b2sum": reader(),
    "file": reader({"-C --compile": rules.EDIT, "-f --files-from": rules.UNKNOWN_VALUE}),
    "base64 base32 shuf iconv": reader({"-o --output": write}),
    "diff colordiff": tool(
        rules.READ, read_tree, {"-x --exclude -I -L --label -U": text, "--color": FLAG}
    ),
    "bat batcat": reader(
        {"-l -r --style --line-range": text, "--pager --generate-config-file": rules.INLINE_CODE}
    ),
    "less more": pager,
    "man": lister({"-P --pager -H --html -C --config-file -M -l --local-file": rules.INLINE_CODE}),
    "hostname": bare(rules.SYSTEM, "-s -f -I -i -d"),
    "printenv": printenv,
}
