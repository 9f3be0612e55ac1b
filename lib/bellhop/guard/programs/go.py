"""Go and its tools."""

from bellhop.guard import tables
from bellhop.guard.access import folder, output, project, read, text
from bellhop.guard.call import Call
from bellhop.guard.options import FLAG
from bellhop.guard.tables import always, builder, informer, tool, verbs


def spellings(names: str) -> str:
    """Go takes one dash or two."""
    return " ".join(f"-{name} --{name}" for name in names.split())


def tool_flags(call: Call, flags: str) -> None:
    if "extld" in flags or "@" in flags:
        call.flag("inline-code")
    project(call, flags)


def run(call: Call) -> None:
    tool("project-code", project, BUILD)(call)
    if any("@" in word or ("." in word.partition("/")[0].strip(".") and "/" in word) for word in call.args):
        call.flag("install")  # A module that is named by its address.
    tables.unknown(call)


BUILD = {
    spellings("run bench skip tags timeout count parallel list fuzz"): text,
    spellings("o coverprofile cpuprofile memprofile trace"): output,
    spellings("ldflags gcflags"): tool_flags,
    spellings("exec toolexec vettool fixtool overlay gccgoflags"): "inline-code",
    spellings("v race cover short json failfast benchmem trimpath"): FLAG,
    "-C": folder,
}

PROGRAMS = {
    "go": verbs(
        {
            "build test vet fmt list": builder(BUILD),
            "version doc help": informer({"-http": "network"}),
            "env": informer({spellings("w u"): "system"}),
            "mod": verbs({"graph why verify": informer()}, otherwise=always("install")),
            "tool": verbs({"cover": builder({"-o": output, "-func -html": read})}),
            "run": run,
            "generate": tool("project-code", project),
            "fix": always("edit"),
            "get install work": always("install"),
        },
        {"-C": folder},
    ),
    "gofmt goimports gofumpt staticcheck revive errcheck govulncheck gosec": builder({"-checks -local": text}),
    "golangci-lint": verbs({"run fmt linters version": builder()}),
    "gotestsum": builder(BUILD | {"--raw-command --post-run-command": "inline-code"}),
    "goreleaser": verbs({"check": builder()}, otherwise=always("remote")),
}
