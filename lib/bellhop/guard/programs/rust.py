"""Rust and its tools."""

from bellhop.guard import rules
from bellhop.guard.rulekit import tables
from bellhop.guard.rulekit.access import project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.guard.rulekit.task_bodies import emptied
from bellhop.guard.rulekit.writes import output

CARGO = builder(
    {
        "-p --package -F --features -E --bin --test --example": text,
        "--target-dir": output,
        "--config -Z -C": rules.INLINE_CODE,  # Each can name a program to run.
        "--target --tests --bins --examples": FLAG,
    }
)


def cargo(call: Call) -> None:
    if call.args and call.args[0] in ("+stable", "+nightly", "+beta"):
        call.args = call.args[1:]
    if call.args == ["-V"]:
        call.flag(rules.READ)
    elif call.args[:2] == ["audit", "fix"]:
        call.flag(rules.INSTALL)
    else:
        SUBCOMMANDS(call)


def run(call: Call) -> None:
    CARGO(call)
    call.flag(rules.PROJECT_CODE, "program")
    call.args = [word for word in call.args if word not in ("--", "--release")]
    tables.unknown(call)


SUBCOMMANDS = verbs(
    {
        "build b check c test t clippy fmt doc d bench tree metadata": CARGO,
        "audit udeps outdated machete llvm-cov tarpaulin expand": CARGO,
        "nextest deny insta miri": verbs({"run list check test": CARGO}),
        "version search info locate-project pkgid help": lister(
            {"--index --registry": rules.NETWORK}
        ),
        "run r": run,
        "clean": builder({"-p --package --target --profile": text, "--target-dir": emptied}),
        "fix": always(rules.EDIT),
        "add remove install uninstall update fetch vendor binstall": always(rules.INSTALL),
        "publish yank owner login": always(rules.REMOTE),
    },
    {"-q --quiet --locked --offline --frozen -v --verbose": FLAG, "--color": text},
)

PROGRAMS = {
    "cargo": cargo,
    "rustfmt": builder({"--print-config": rules.UNCLEAR_OPTION}),
    "mdbook": verbs({"build test": builder({"-d --dest-dir": output})}),
    "rustc": builder(
        {"-o": output, "-C --codegen -Z": rules.INLINE_CODE, "--explain": text, "-L": project}
    ),
    "rustup": verbs(
        {
            "show which check": lister(),
            "toolchain target component": verbs(
                {"list": lister()}, otherwise=always(rules.INSTALL)
            ),
        },
        otherwise=always(rules.INSTALL),
    ),
}
