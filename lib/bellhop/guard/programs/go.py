"""Go and its tools."""

from bellhop.guard import rules
from bellhop.guard.rulekit import tables
from bellhop.guard.rulekit.access import folder, project, read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, lister, tool, verbs
from bellhop.guard.rulekit.writes import output


def spellings(names: str) -> str:
    """Go takes one dash or two."""
    return " ".join(f"-{name} --{name}" for name in names.split())


def tool_flags(call: Call, flags: str) -> None:
    if "extld" in flags or "@" in flags:
        call.flag(rules.INLINE_CODE)
    project(call, flags)


def run(call: Call) -> None:
    tool(rules.PROJECT_CODE, project, BUILD)(call)
    if any(map(_is_module_address, call.args)):
        call.flag(rules.INSTALL)
    tables.unknown(call)


def tidy(call: Call) -> None:
    if call.args == ["-diff"]:
        builder()(call)
    else:
        call.flag(rules.INSTALL)


def _is_module_address(word: str) -> bool:
    host, slash, _ = word.partition("/")
    return "@" in word or (bool(slash) and "." in host.strip("."))


BUILD: Options = {
    spellings("run bench skip tags timeout count parallel list fuzz"): text,
    spellings("o outputdir coverprofile cpuprofile memprofile trace"): output,
    spellings("ldflags gcflags"): tool_flags,
    spellings("exec toolexec vettool fixtool overlay gccgoflags"): rules.INLINE_CODE,
    spellings("v race cover short json failfast benchmem trimpath"): FLAG,
    "-C": folder,
}

PROGRAMS = {
    "go": verbs(
        {
            "build test vet fmt list": builder(BUILD),
            "clean": builder({spellings("i modcache fuzzcache"): rules.DELETE}),
            "version doc help": lister({"-http": rules.NETWORK}),
            "env": lister({spellings("w u"): rules.SYSTEM}),
            "mod": verbs(
                {"graph why verify": lister(), "tidy": tidy}, otherwise=always(rules.INSTALL)
            ),
            "tool": verbs({"cover": builder({"-o": output, "-func -html": read})}),
            "run": run,
            "generate": tool(rules.PROJECT_CODE, project),
            "fix": always(rules.EDIT),
            "get install work": always(rules.INSTALL),
        },
        {"-C": folder},
    ),
    "gofmt goimports gofumpt staticcheck revive errcheck govulncheck gosec": builder(
        {"-checks -local": text}
    ),
    "golangci-lint": verbs({"run fmt linters version": builder()}),
    "gopls": verbs({"check": builder()}),
    "sqlc templ": verbs({"generate compile vet fmt": builder()}),
    "gotestsum": builder(BUILD | {"--raw-command --post-run-command": rules.INLINE_CODE}),
    "goreleaser": verbs({"check build": builder()}, otherwise=always(rules.REMOTE)),
}
