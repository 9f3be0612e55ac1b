""".NET."""

from bellhop.guard import rules
from bellhop.guard.rulekit import tables
from bellhop.guard.rulekit.access import project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.guard.rulekit.writes import output

PLAIN_PROPERTIES = (
    "configuration=",
    "platform=",
    "collectcoverage=",
    "treatwarningsaserrors=",
    "targetframework=",
)


def build(call: Call) -> None:
    """MSBuild's targets can publish, and its properties can hold commands."""
    for word in call.args:
        name, colon, value = word.lower().lstrip("-/").partition(":")
        is_plain = (
            name in ("p", "property")
            and value.startswith(PLAIN_PROPERTIES)
            and not {";", ","} & set(value)
        )
        is_steering = word[:1] in "-/" and name.partition("=")[0] in (
            "p",
            "property",
            "t",
            "target",
            "logger",
        )
        if (is_steering and not is_plain and (colon or name != "logger")) or word.startswith("@"):
            call.flag(rules.UNCLEAR_OPTION, word)
    options: Options = {
        "-c --configuration --filter -v --verbosity -f --framework": text,
        "-o --output": output,
    }
    builder({**options, "--source": project})(call)


PROGRAMS = {
    "dotnet": verbs(
        {
            "build test format": build,
            "list": lister({"--source": rules.NETWORK}),
            ".": tables.bare(rules.UNKNOWN, "--info --list-sdks --list-runtimes"),
            "restore add remove tool workload new": always(rules.INSTALL),
            "nuget ef": always(rules.REMOTE),
            "user-secrets": always(rules.SECRET),
            "fsi script": always(rules.INLINE_CODE),
        }
    ),
}
