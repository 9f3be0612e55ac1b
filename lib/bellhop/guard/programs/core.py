"""Core utilities that show files, names and facts."""

from bellhop.guard import rules
from bellhop.guard.rulekit import folder_scan, variables
from bellhop.guard.rulekit.access import read, read_tree, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import bare, check, lister, reader
from bellhop.guard.rulekit.writes import write, write_named
from bellhop.shell import values

# The files that these lists name cannot be checked.
LISTS: Options = {"--files0-from --files-from": rules.UNKNOWN_VALUE}
DIFF: Options = {"-x --exclude -I -L --label -U": text, "--color": FLAG}
XXD_VALUED = ("-c", "-g", "-l", "-s", "-o", "-n", "-cols", "-len")
COMPARISONS = ("-eq", "-ne", "-lt", "-le", "-gt", "-ge")


def selects_lines(call: Call, operands: list[str]) -> None:
    """Works out what is printed. Some lines of a list of harmless names are still such a list."""
    if not operands and call.stdin.endswith(values.NAME):
        call.output = call.stdin
    elif any(_is_download(call, path) for path in operands):
        call.output = values.DOWNLOAD
    else:
        call.output = values.unknown_from(call.stdin, *operands)


def _is_download(call: Call, path: str) -> bool:
    place = call.locate(path)
    return place is not None and place.real in call.context.downloads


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
        "-o --output -T --temporary-directory": write_named,
        "--compress-program": rules.INLINE_CODE,
    }
    selects_lines(call, check(call, rules.READ, read, options | LISTS).operands)


def uniq(call: Call) -> None:
    for path in check(call, rules.READ, read, {"-f -s -w": text}).operands[1:]:
        write(call, path)


def xxd(call: Call) -> None:
    """It takes each word for one option, as in -ps, and then an input and an output."""
    call.flag(rules.READ)
    unread = call.args[::-1]
    while unread and unread[-1].startswith("-") and unread[-1] != "-":
        option = unread.pop()
        if option == "--":
            break
        if option in XXD_VALUED and unread:
            unread.pop()
    if values.UNKNOWN in "".join(call.args):
        call.flag(rules.UNKNOWN_VALUE)
    if unread:
        read(call, unread.pop())
    for path in unread:
        write(call, path)


def compare(call: Call) -> None:
    """diff or cmp. Told to be brief, it shows only whether two files differ."""
    first, *rest = call.args or [""]
    brief = ("-s", "--silent", "--quiet") if call.name == "cmp" else ("-q", "--brief")
    if first in brief and not any(word.startswith(("-", values.UNKNOWN)) for word in rest):
        check(call, rules.READ, use, {})
    else:
        check(call, rules.READ, read_tree, {} if call.name == "cmp" else DIFF)


def wc(call: Call) -> None:
    check(call, rules.READ, use, LISTS)
    call.hides_input = True
    if call.args in (["-l"], ["-c"], ["-w"]):
        call.output = values.NUMBER


def checksum(call: Call) -> None:
    """With -c it prints parts of the file, as the names in a list."""
    shows_lines = any(word.startswith("-") and "c" in word for word in call.args)
    check(call, rules.READ, read if shows_lines else use, {"-a --algorithm": text})


def echo(call: Call) -> None:
    call.flag(rules.READ)
    said = " ".join(call.args)
    # Shells differ on backslashes and options.
    if "\\" in said or said.startswith("-"):
        call.output = values.unknown_from(said)
    else:
        call.output = said + "\n"


def printf(call: Call) -> None:
    """-v and %n assign, and zsh evaluates what %d is given. Either can run commands."""
    call.flag(rules.READ)
    layout, *items = call.args or [""]
    call.output = values.unknown_from(*call.args)
    fields = layout.replace("%%", "").split("%")[1:]
    conversions = {field.lstrip("-+ #0123456789.")[:1] for field in fields}
    may_assign = layout.startswith("-v") or values.UNKNOWN in layout or "n" in conversions
    takes_numbers = not conversions <= {"s", "b", "q"}
    may_hold_code = not set("".join(items)).isdisjoint(("[", "=", values.UNKNOWN))
    if may_assign or (takes_numbers and may_hold_code):
        call.flag(rules.UNKNOWN_VALUE)


def test(call: Call) -> None:
    """-v and comparisons of numbers evaluate array subscripts, which can run commands."""
    call.flag(rules.READ)
    padded = ["0", *call.args, "0"]
    for before, word, after in zip(padded, padded[1:], padded[2:], strict=False):
        if call.name == "[[":
            are_numbers = values.is_number(before) and values.is_number(after)
            is_doubtful = word in COMPARISONS and not are_numbers
        else:
            # An unquoted value arrives twice, since it may split into several words.
            is_doubtful = word.startswith(values.UNKNOWN) and after == word
        if is_doubtful or word in ("-v", "-R", "-t"):
            call.flag(rules.UNKNOWN_VALUE)


def numbers_only(call: Call) -> None:
    call.flag(rules.READ)
    if not all(map(values.is_number, call.args)):
        call.flag(rules.UNKNOWN_VALUE)


def set_options(call: Call) -> None:
    if not call.args:
        variables.check_all_printed(call)
    elif all(map(_only_makes_strict, call.args)):
        call.flag(rules.READ)
    else:
        call.flag(rules.UNACCOUNTED, "set")


def _only_makes_strict(word: str) -> bool:
    if word.startswith(("-", "+")):
        return len(word) > 1 and set(word[1:]) <= set("euxo")
    return word in ("pipefail", "errexit", "nounset", "xtrace")


def names_only(call: Call) -> None:
    """`read` and `unset` evaluate anything but a plain name."""
    call.flag(rules.READ)
    if not all(word == "-r" or word.isidentifier() for word in call.args):
        call.flag(rules.UNACCOUNTED)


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
        "-I -Iseconds -Iminutes -Ihours -Idate -Ins": FLAG,
    }
    arguments = check(call, rules.READ, text, options)
    if not all(word.startswith("+") for word in arguments.operands) and not arguments.has("-j"):
        call.flag(rules.SYSTEM)
    if len(call.args) == 1 and call.args[0].startswith("+%"):
        layout = set(call.args[0][1:])
        if layout <= set("%YmdHMSs"):
            call.output = values.NUMBER
        elif layout <= set("%YmdHMSsFN+-_"):
            call.output = values.NAME


def seq(call: Call) -> None:
    call.flag(rules.READ)
    if all(map(values.is_number, call.args)):
        call.output = values.NUMBER


def nproc(call: Call) -> None:
    call.flag(rules.READ)
    call.output = values.NUMBER


def pager(call: Call) -> None:
    check(call, rules.READ, read, {})
    if not set(call.args) <= {"-R", "-S", "-F", "-X", "-N"}:
        call.flag(rules.INLINE_CODE)


def part_of_path(call: Call) -> None:
    call.flag(rules.READ)
    if len(call.args) != 1 or values.UNKNOWN in call.args[0]:
        return
    parent, _, name = call.args[0].rstrip("/").rpartition("/")
    if parent.strip("/"):
        call.output = parent if call.name == "dirname" else name


def printenv(call: Call) -> None:
    for name in call.args:
        variables.check_printed(call, name)
    if not call.args:
        variables.check_all_printed(call)


PROGRAMS = {
    "cat": cat,
    "head tail": head,
    "sort": sort,
    "uniq": uniq,
    "xxd": xxd,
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
    "cd pushd popd true false : sleep yes tr expr": lister(),
    "realpath readlink stat df which whereis type": lister(),
    "whoami id groups uname uptime tty locale getconf cal who w": lister(),
    "free vm_stat lscpu lsblk tput": lister(),
    "eza exa lsd dust duf tokei clear factor numfmt uuidgen": lister(),
    "jobs wait whatis apropos": lister({"-x -p -C": rules.UNCLEAR_OPTION}),
    "nproc": nproc,
    "bc": reader(),
    "du": lister(LISTS | {"-d": text}),
    "tree": lister({"-I -P -L": text, "-o": write, "-R --fromfile": rules.UNCLEAR_OPTION}),
    "nl tac rev fold fmt expand unexpand column comm join od hexdump": reader(),
    "zcat gzcat bzcat xzcat": reader({"-r --recursive --files": rules.UNCLEAR_OPTION}),
    "pdfinfo zipinfo": reader(),
    "cut paste": reader({"-d -f -c -b --delimiter --fields": text}),
    "md5 md5sum cksum b2sum shasum sha1sum sha224sum sha256sum sha384sum sha512sum": checksum,
    "file": reader(
        {
            "-C --compile -p --preserve-date": rules.EDIT,
            "-m --magic-file": read_tree,
            "-f --files-from": rules.UNKNOWN_VALUE,
        }
    ),
    "base64 base32 shuf iconv": reader({"-o --output": write_named}),
    "diff colordiff cmp": compare,
    "bat batcat": reader(
        {"-l -r --style --line-range": text, "--pager --generate-config-file": rules.INLINE_CODE}
    ),
    "less more": pager,
    "man": lister({"-P --pager -H --html -C --config-file -M -l --local-file": rules.INLINE_CODE}),
    "hostname": bare(rules.SYSTEM, "-s -f -I -i -d"),
    "printenv": printenv,
}
