"""Rust and its tools."""

from bellhop.guard import tables
from bellhop.guard.access import output, project, text
from bellhop.guard.call import Call
from bellhop.guard.options import FLAG
from bellhop.guard.tables import always, builder, informer, verbs

CARGO = builder(
    {
        "-p --package -F --features -E --bin --test --example": text,
        "--target-dir": output,
        "--config -Z -C": "inline-code",  # Each can name a program to run.
        "--target --tests --bins --examples": FLAG,
    }
)


def cargo(call: Call) -> None:
    if call.args and call.args[0] in ("+stable", "+nightly", "+beta"):
        call.args = call.args[1:]
    if call.args == ["-V"]:
        call.flag("read")
    elif call.args[:2] == ["audit", "fix"]:
        call.flag("install")
    else:
        SUBCOMMANDS(call)


def run(call: Call) -> None:
    CARGO(call)
    call.flag("project-code", "program")
    call.args = [word for word in call.args if word not in ("--", "--release")]
    tables.unknown(call)


SUBCOMMANDS = verbs(
    {
        "build b check c test t clippy fmt doc d bench tree metadata audit machete llvm-cov tarpaulin expand": CARGO,
        "nextest deny insta": verbs({"run list check test": CARGO}),
        "version search info locate-project pkgid help": informer({"--index --registry": "network"}),
        "run r": run,
        "fix": always("edit"),
        "add remove install uninstall update fetch vendor binstall": always("install"),
        "publish yank owner login": always("remote"),
    },
    {"-q --quiet --locked --offline --frozen": FLAG},
)

PROGRAMS = {
    "cargo": cargo,
    "rustfmt": builder(),
    "rustc": builder({"-o": output, "-C --codegen -Z": "inline-code", "--explain": text, "-L": project}),
    "rustup": verbs(
        {
            "show which check": informer(),
            "toolchain target component": verbs({"list": informer()}, otherwise=always("install")),
        },
        otherwise=always("install"),
    ),
}
