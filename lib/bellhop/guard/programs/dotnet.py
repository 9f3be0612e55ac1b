""".NET."""

from bellhop.guard import tables
from bellhop.guard.access import output, project, text
from bellhop.guard.call import Call
from bellhop.guard.tables import always, builder, informer, verbs

PLAIN_PROPERTIES = ("configuration=", "platform=", "collectcoverage=", "treatwarningsaserrors=", "targetframework=")


def build(call: Call) -> None:
    """MSBuild's targets can publish, and its properties can hold commands."""
    for word in call.args:
        name, colon, value = word.lower().lstrip("-/").partition(":")
        is_plain = name in ("p", "property") and value.startswith(PLAIN_PROPERTIES) and not {";", ","} & set(value)
        is_steering = word[:1] in "-/" and name.partition("=")[0] in ("p", "property", "t", "target", "logger")
        if (is_steering and not is_plain and (colon or name != "logger")) or word.startswith("@"):
            call.flag("unclear-option", word)
    options = {"-c --configuration --filter -v --verbosity -f --framework": text, "-o --output": output}
    builder({**options, "--source": project})(call)


PROGRAMS = {
    "dotnet": verbs(
        {
            "build test format": build,
            "list": informer({"--source": "network"}),
            ".": tables.bare("unknown", "--info --list-sdks --list-runtimes"),
            "restore add remove tool workload new": always("install"),
            "nuget ef": always("remote"),
            "user-secrets": always("secret"),
            "fsi script": always("inline-code"),
        }
    ),
}
