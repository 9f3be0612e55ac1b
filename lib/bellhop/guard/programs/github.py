"""gh. Looking is safe; anything else changes GitHub."""

from bellhop.guard import rules
from bellhop.guard.programs.filters import check_filter
from bellhop.guard.rulekit.access import read, read_name, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.tables import always, check, verbs
from bellhop.shell import values

FIELDS = "-f -F --field --raw-field"
GROUPS = "pr issue run workflow release repo label cache ruleset project gist org secret"
WITH_HELP = f"{GROUPS} api auth search".split()  # Any other word may be an alias or an extension.
NUMBER_FILTERS = ([".number"], [".[0].number"], [".[0].databaseId"])
LABEL_FILTERS = (".number", ".id", ".name", ".sha", ".login")


def gh(call: Call) -> None:
    *words, last = call.args or [""]
    is_plain = all(word.replace("-", "").isalpha() and word[0] != "-" for word in words)
    if last == "--help" and words and words[0] in WITH_HELP and is_plain:
        call.flag(rules.READ)
    else:
        SUBCOMMANDS(call)


def repository(call: Call, name: str) -> None:
    if name.count("/") > 1 and "github.com/" not in name:
        call.flag(rules.NETWORK, name)  # HOST/OWNER/REPO would send the request to another host.


def look(call: Call) -> None:
    options: Options = {
        "-q --jq": check_filter,
        "-R --repo": repository,
        "--json -t --template -S --search -L --limit -b --branch": text,
        "--web": rules.UNKNOWN,
    }
    if call.verbs[0] not in ("run", "search"):  # There -w is --workflow.
        options["-w"] = rules.UNKNOWN
    arguments = check(call, rules.READ, text, options)
    for operand in arguments.operands:
        if "://" in operand and not operand.startswith("https://github.com/"):
            call.flag(rules.NETWORK, operand)
    if arguments.values("-q --jq") in NUMBER_FILTERS:
        call.output = values.NUMBER
    if call.verbs == ["gist", "view"]:
        call.output = values.DOWNLOAD


def api(call: Call) -> None:
    options: Options = {
        FIELDS: field,
        "-q --jq": check_filter,
        "-X --method -H --header -t --template --cache": text,
        "--input": read,
        "--hostname": rules.NETWORK,
        "--verbose": rules.SECRET,
    }
    arguments = check(call, rules.READ, endpoint, options)
    if _may_change(arguments):
        call.flag(rules.REMOTE)
    picks_a_label = "".join(arguments.values("-q --jq")).endswith(LABEL_FILTERS)
    call.output = values.UNKNOWN if picks_a_label else values.DOWNLOAD


def endpoint(call: Call, address: str) -> None:
    if "://" in address and not address.startswith("https://api.github.com/"):
        call.flag(rules.NETWORK)
    if path := address.partition("?")[0].partition("/contents/")[2]:
        if "%" in path:
            call.flag(rules.UNKNOWN_VALUE, path)  # The escapes could spell any name.
        read_name(call, path.rstrip("/"))


def field(call: Call, assignment: str) -> None:
    name, _, value = assignment.partition("=")
    is_known = values.is_known(value.replace(values.NUMBER, ""))
    if value.startswith("@"):
        read(call, value[1:])
        call.flag(rules.REMOTE)
    elif name == "query" and ("mutation" in value or not is_known):
        call.flag(rules.REMOTE)
    elif name == "query" and "Blob" in value:  # It shows files, named as in "HEAD:.env".
        for quoted in value.split('"')[1::2]:
            read_name(call, quoted.rpartition(":")[2])


def _may_change(arguments: Arguments) -> bool:
    """Whether an API request may be more than a GET or a GraphQL query."""
    if arguments.has("--input") or "override" in " ".join(arguments.values("-H --header")).lower():
        return True
    if methods := {method.upper() for method in arguments.values("-X --method")}:
        return not methods <= {"GET", "HEAD"}
    # Fields turn the request into a POST. One whose name is unknown may be the query.
    has_known_names = all(values.UNKNOWN not in item[:6] for item in arguments.values(FIELDS))
    is_query = arguments.operands == ["graphql"] and has_known_names
    return arguments.has(FIELDS) and not is_query


def change(call: Call) -> None:
    arguments = check(
        call,
        rules.REMOTE,
        text,
        {"-F --body-file --notes-file": read, "-b --body --notes --title": text},
    )
    if call.verbs[0] in ("gist", "release", "ssh-key"):
        for path in arguments.operands:
            if " " not in path:
                read(call, path)


def auth_status(call: Call) -> None:
    check(call, rules.READ, text, {"-t --show-token": rules.SECRET, "-h --hostname": text})


REPOSITORY: Options = {"-R --repo": repository}
SUBCOMMANDS = verbs(
    {
        f"{GROUPS} extension alias": verbs(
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
