""".NET."""

from bellhop.guard import rules
from bellhop.guard.rulekit import tables
from bellhop.guard.rulekit.access import project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.guard.rulekit.writes import output

PLAIN_PROPERTIES = "configuration platform collectcoverage treatwarningsaserrors targetframework"
PLAIN_SWITCHES = """
    v verbosity c configuration m maxcpucount clp consoleloggerparameters nr nodereuse tl
    warnaserror nowarn collect filter f framework r runtime
"""


def _steers_msbuild(word: str) -> bool:
    """MSBuild's targets can publish, its properties hold commands, and its loggers write files."""
    if not word.startswith(("-", "/")):
        return word.startswith("@")
    name, colon, value = word.lower().lstrip("-/").partition(":")
    if name in ("p", "property"):
        is_alone = ";" not in value and "," not in value
        return not (is_alone and value.partition("=")[0] in PLAIN_PROPERTIES.split())
    if colon and name.isalnum():
        return name not in PLAIN_SWITCHES.split()
    if name == "logger":
        return False  # `--logger trx` is an option of the test runner.
    return name.partition("=")[0] in ("p", "property", "t", "target", "logger")


def build(call: Call) -> None:
    for word in filter(_steers_msbuild, call.args):
        call.flag(rules.UNCLEAR_OPTION, word)
    options: Options = {
        "-c --configuration --filter -v --verbosity -f --framework": text,
        "-o --output": output,
        "--source": project,
    }
    builder(options)(call)


PROGRAMS = {
    "dotnet": verbs(
        {
            "build test format clean": build,
            "list": lister({"--source": rules.NETWORK}),
            ".": tables.bare(rules.UNKNOWN, "--info --list-sdks --list-runtimes"),
            "restore add remove tool workload new": always(rules.INSTALL),
            "nuget ef": always(rules.REMOTE),
            "user-secrets": always(rules.SECRET),
            "fsi script": always(rules.INLINE_CODE),
        }
    ),
}
