"""gh. Looking is safe; anything else changes GitHub."""

from bellhop.guard import rules
from bellhop.guard.programs.filters import check_filter
from bellhop.guard.rulekit.access import read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, check, verbs
from bellhop.shell import values

FIELDS = "-f -F --field --raw-field"


def repository(call: Call, name: str) -> None:
    if name.count("/") > 1 and "github.com/" not in name:
        call.flag(rules.NETWORK, name)  # HOST/OWNER/REPO would send the request to another host.


def look(call: Call) -> None:
    call.flag(rules.READ)
    options: Options = {"-q --jq": check_filter, "-R --repo": repository, "-w --web": rules.UNKNOWN}
    if call.verbs[0] in ("run", "search"):
        options = {
            "-q --jq": check_filter,
            "-R --repo": repository,
            "--web": rules.UNKNOWN,
        }  # -w is --workflow here.
    arguments = Arguments(
        call, options | {"--json -t --template -S --search -L --limit -b --branch": text}, text
    )
    for operand in arguments.operands:
        if "://" in operand and not operand.startswith("https://github.com/"):
            call.flag(rules.NETWORK, operand)
    if arguments.values("-q --jq") in ([".number"], [".[0].number"], [".[0].databaseId"]):
        call.output = values.NUMBER
    if call.verbs == ["gist", "view"]:
        call.output = values.DOWNLOAD


def field(call: Call, assignment: str) -> None:
    name, _, value = assignment.partition("=")
    if value.startswith("@"):
        read(call, value[1:])
        call.flag(rules.REMOTE)
    elif name == "query" and (
        "mutation" in value or not values.is_known(value.replace(values.NUMBER, ""))
    ):
        call.flag(rules.REMOTE)


def api(call: Call) -> None:
    call.flag(rules.READ)
    options: Options = {
        FIELDS: field,
        "-q --jq": check_filter,
        "-X --method -H --header -t --template --cache": text,
    }
    arguments = Arguments(
        call,
        options | {"--input": read, "--hostname": rules.NETWORK, "--verbose": rules.SECRET},
        text,
    )
    methods = {method.upper() for method in arguments.values("-X --method")}
    is_query = arguments.operands == ["graphql"] and all(
        values.UNKNOWN not in item[:6] for item in arguments.values(FIELDS)
    )
    # Fields turn the request into a POST, unless it says otherwise.
    posts = arguments.has(FIELDS) and not methods and not is_query
    overrides = any("override" in header.lower() for header in arguments.values("-H --header"))
    if posts or overrides or methods - {"GET", "HEAD"} or arguments.has("--input"):
        call.flag(rules.REMOTE)
    if any(
        "://" in operand and not operand.startswith("https://api.github.com/")
        for operand in arguments.operands
    ):
        call.flag(rules.NETWORK)
    picks_a_label = "".join(arguments.values("-q --jq")).endswith(
        (".number", ".id", ".name", ".sha", ".login")
    )
    call.output = values.UNKNOWN if picks_a_label else values.DOWNLOAD


def change(call: Call) -> None:
    call.flag(rules.REMOTE)
    for path in Arguments(call, {"-F --body-file --notes-file": read}, text).operands:
        if call.verbs[0] in ("gist", "release", "ssh-key") and " " not in path:
            read(call, path)


def auth_status(call: Call) -> None:
    check(call, rules.READ, text, {"-t --show-token": rules.SECRET, "-h --hostname": text})


def gh(call: Call) -> None:
    is_help = call.args[-1:] == ["--help"] and all(word.isalpha() for word in call.args[:-1])
    if is_help and call.args[0] in (
        "api",
        "pr",
        "issue",
        "run",
        "repo",
        "release",
        "workflow",
        "auth",
        "search",
    ):
        call.flag(rules.READ)
    else:
        SUBCOMMANDS(call)


REPOSITORY: Options = {"-R --repo": repository}
SUBCOMMANDS = verbs(
    {
        "pr issue run workflow release repo label cache ruleset project gist org secret extension alias": verbs(
            {"view list ls status diff checks watch item-list field-list": look}, REPOSITORY, change
        ),
        "search status version help": look,
        "api": api,
        "auth": verbs({"status": auth_status, "token": always(rules.SECRET)}, otherwise=change),
        "config": verbs({"list": look}, otherwise=always(rules.SYSTEM)),
    },
    REPOSITORY | {"--help": FLAG},
    always(rules.REMOTE),
)

PROGRAMS = {"gh": gh, "glab hub": always(rules.REMOTE)}
