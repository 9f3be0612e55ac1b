"""C, C++ and other compiled languages."""

from bellhop.guard import intent, tables
from bellhop.guard.access import folder, output, project, read, text
from bellhop.guard.call import Call
from bellhop.guard.tables import always, builder, informer, reader, tasks, verbs

# Each of these makes the compiler load or start another program, or write elsewhere.
STEERING = "-fplugin -fpass-plugin -wrapper -B -specs --specs -X -fuse-ld --ld-path -Wp, -Wl,-p @"
PLAIN_DEFINITIONS = "CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_CXX_STANDARD BUILD_ ENABLE_ WITH_"


def compiler(call: Call) -> None:
    if steering := [word for word in call.args if word.startswith(tuple(STEERING.split()))]:
        call.flag("inline-code", f"{call.name} {steering[0]}")
    # Warnings and features are single words, not clusters of letters.
    call.args = [word for word in call.args if "/" in word or not word.startswith(("-W", "-f", "-m", "-std="))]
    builder({"-o -MF": output, "-I -L -isystem": read, "-D -U -l": text, "-include": project})(call)


def cmake(call: Call) -> None:
    def definition(call: Call, assignment: str) -> None:
        is_switch = assignment.partition("=")[2].upper() in ("ON", "OFF", "TRUE", "FALSE")
        if not (is_switch or assignment.startswith(tuple(PLAIN_DEFINITIONS.split()))):
            call.flag("steering-variable", assignment)

    def target(call: Call, name: str) -> None:
        call.flag(intent.risk(name) or "build", f"cmake --target {name}")

    options = {"-D": definition, "-G --config": text, "-B": output, "-t --target": target}
    for operand in tables.check(
        call, "build", project, {**options, "-E -P": "inline-code", "--install": "install"}
    ).operands:
        target(call, operand.rpartition("/")[2].removesuffix("release"))


PROGRAMS = {
    "cc c++ gcc g++ clang clang++": compiler,
    "cmake": cmake,
    "ctest": builder(
        {
            "-R -E -L -C": text,
            "-S --script --test-command --build-and-test --launch": "inline-code",
            "-D -T -M": "remote",
        }
    ),
    "ninja": tasks({"-C": folder, "-j": text, "-t": "unclear-option"}),
    "meson": verbs(
        {"setup compile test": builder({"-C": folder, "--wrapper --wrap": "inline-code", "--wipe": "delete"})}
    ),
    "clang-format clang-tidy cppcheck": builder(),
    "nm objdump readelf size otool c++filt": reader({"--plugin": "inline-code"}),
    "pkg-config": informer(),
    "zig": verbs({"build": tasks(), "test fmt": builder({"--test-cmd": "inline-code"}), "version env": informer()}),
    "dart flutter": verbs(
        {"test analyze format build": builder(), "doctor devices": informer(), "pub": always("install")}
    ),
    "cabal stack dune": verbs({"build test runtest": builder({"--exec --ghc-options": "inline-code"})}),
}
