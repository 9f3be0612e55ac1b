"""C, C++ and other compiled languages."""

from bellhop.guard import rules
from bellhop.guard.rulekit import option_names, tables
from bellhop.guard.rulekit.access import folder, project, read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Options
from bellhop.guard.rulekit.tables import always, builder, lister, tool, verbs
from bellhop.guard.rulekit.tasks import check_target, tasks
from bellhop.guard.rulekit.writes import output

# Each of these makes the compiler load or start another program, or write elsewhere.
STEERING = """
    -fplugin -fpass-plugin -wrapper -B -specs --specs -X -fuse-ld --ld-path -Wp, -Wl,-p -Wl,-M
    -Wl,-o @
"""
PLAIN_DEFINITIONS = (
    "CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_CXX_STANDARD BUILD_ ENABLE_ WITH_"
)


def compiler(call: Call) -> None:
    if steering := [word for word in call.args if word.startswith(tuple(STEERING.split()))]:
        call.flag(rules.INLINE_CODE, f"{call.name} {steering[0]}")
    option_names.check_passed_on(call, [word for word in call.args if word.startswith("-f")])
    # Warnings and features are single words, not clusters of letters.
    call.args = [
        word
        for word in call.args
        if "/" in word or not word.startswith(("-W", "-f", "-m", "-std=", "-MD", "-MMD", "-MP"))
    ]
    builder({"-o -MF": output, "-I -L -isystem": read, "-D -U -l": text, "-include": project})(call)


def binary(call: Call, path: str) -> None:
    """To GNU's binary utilities, @file is a list of more arguments."""
    read(call, path)
    if path.startswith("@"):
        call.flag(rules.UNKNOWN_VALUE, path)


def cmake_definition(call: Call, assignment: str) -> None:
    is_switch = assignment.partition("=")[2].upper() in ("ON", "OFF", "TRUE", "FALSE")
    if not (is_switch or assignment.startswith(tuple(PLAIN_DEFINITIONS.split()))):
        call.flag(rules.STEERING_VARIABLE, assignment)


def cmake(call: Call) -> None:
    options: Options = {
        "-D": cmake_definition,
        "-G --config": text,
        "-B": output,
        "-t --target": check_target,
        "-E -P": rules.INLINE_CODE,
        "--install": rules.INSTALL,
    }
    _check_targets(call, options)


def meson(call: Call) -> None:
    options: Options = {"-C": folder, "--wrapper --wrap": rules.INLINE_CODE, "--wipe": rules.DELETE}
    _check_targets(call, options)


def haskell_or_ocaml(call: Call) -> None:
    options: Options = {"--exec --ghc-options": rules.INLINE_CODE, "--copy-bins": rules.INSTALL}
    _check_targets(call, options)


def _check_targets(call: Call, options: Options) -> None:
    """An operand is a target, or a folder such as build/release."""
    for operand in tables.check(call, rules.BUILD, project, options).operands:
        name = operand.rpartition("/")[2]
        check_target(call, name.removesuffix("release").removesuffix("Release"))


PROGRAMS = {
    "cc c++ gcc g++ clang clang++": compiler,
    "cmake": cmake,
    "ctest": builder(
        {
            "-R -E -L -C": text,
            "-O": output,
            "-S --script --test-command --build-and-test --launch": rules.INLINE_CODE,
            "-D -T -M": rules.REMOTE,
        }
    ),
    "ninja": tasks({"-C": folder, "-j": text, "-t": rules.UNCLEAR_OPTION}, has_own_clean=True),
    "meson": verbs({"setup compile test": meson}),
    "clang-format clang-tidy cppcheck": builder(),
    "strings nm objdump readelf size otool c++filt": tool(
        rules.READ, binary, {"--plugin": rules.INLINE_CODE}
    ),
    "pkg-config": lister(),
    "zig": verbs(
        {
            "build": tasks(),
            "test fmt": builder({"--test-cmd": rules.INLINE_CODE}),
            "version env": lister(),
        }
    ),
    "dart flutter": verbs(
        {
            "test analyze format build clean": builder(),
            "doctor devices": lister(),
            "pub": always(rules.INSTALL),
        }
    ),
    "cabal stack dune": verbs({"build test runtest clean": haskell_or_ocaml}),
}
