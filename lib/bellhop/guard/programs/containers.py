"""Containers and clusters. Only looking is safe."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access, variable_names
from bellhop.guard.rulekit.access import project, read, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, check, lister, verbs
from bellhop.shell import values

REMOTE = always(rules.REMOTE)
SECRET = always(rules.SECRET)
LOOK = lister({"-H --host": rules.NETWORK})
INSPECT = always(rules.UNKNOWN)  # It may show a container's secrets.
CLUSTER: Options = {
    "-n --namespace --context -l --selector -c --container": text,
    "-s --server --kubeconfig --token --as --raw": rules.UNCLEAR_OPTION,
    "-k --kustomize --profile-output --cache-dir --log-file": rules.UNCLEAR_OPTION,
    "-A --all-namespaces": FLAG,
}
HELM: Options = {
    "-n --namespace --kube-context": text,
    "--kube-apiserver --kubeconfig": rules.NETWORK,
}
COMPOSE_FILES = [
    f"{stem}{override}.{ending}"
    for stem in ("compose", "docker-compose")
    for override in ("", ".override")
    for ending in ("yaml", "yml")
]
CONFIG_NAMES_ONLY = {"-q", "--quiet", "--services", "--volumes", "--profiles", "--images"}
MAX_COMPOSE_BYTES = 200_000


def manage(call: Call) -> None:
    """Starts, stops or changes containers. An --env-file is handed over, not shown."""
    call.flag(rules.SYSTEM)
    shows_environment = not {"env", "printenv", "echo"}.isdisjoint(" ".join(call.args).split())
    call.only_uses_secrets = not shows_environment
    for before, word in zip(["", *call.args], call.args, strict=False):
        if not shows_environment and (before == "--env-file" or word.startswith("--env-file=")):
            use(call, word.removeprefix("--env-file="))
        else:
            access.mention(call, word[2:] if word[:1] == "-" and word[:2] != "--" else word)


def login(call: Call) -> None:
    call.flag(rules.REMOTE)
    call.only_uses_secrets = True


def build(call: Call) -> None:
    words = " ".join(call.args)
    if "--push" in call.args or "type=registry" in words or "push=true" in words:
        REMOTE(call)
    else:
        always(rules.UNKNOWN)(call)


def compose_config(call: Call) -> None:
    """It prints the compose files, with the values from .env filled in."""
    if len(call.args) == 1 and call.args[0] in CONFIG_NAMES_ONLY:
        call.flag(rules.READ)
    elif call.args or _may_fill_in_secrets(call):
        call.flag(rules.SECRET)
    else:
        call.flag(rules.USE_SECRET)


def _may_fill_in_secrets(call: Call) -> bool:
    place = call.locate(".")
    has_options = any(word.startswith("-") for word in call.argv)
    if not place or has_options or "COMPOSE_FILE" in os.environ | call.environment:
        return True
    folder = place.real
    while folder != "/":  # It looks in the folders above too.
        if "COMPOSE_FILE" in _text_of(f"{folder}/.env"):
            return True
        if any(_names_secrets(_text_of(f"{folder}/{name}")) for name in COMPOSE_FILES):
            return True
        folder = os.path.dirname(folder)
    return False


def _text_of(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, errors="replace") as file:
        return file.read(MAX_COMPOSE_BYTES)


def _names_secrets(compose_text: str) -> bool:
    """Whether a compose file names a secret variable, or a file that may set one."""
    words = "".join(char if char.isalnum() or char == "_" else " " for char in compose_text).split()
    takes_in_files = not {"env_file", "include", "extends"}.isdisjoint(words)
    return takes_in_files or any(
        variable_names.is_secret(word) for word in set(words) if word.isupper()
    )


def output_layout(call: Call, layout: str) -> None:
    kind, _, path = layout.partition("=")
    if "file" in kind:
        read(call, path)


def kubectl_look(call: Call) -> None:
    options = CLUSTER | {"-o --output": output_layout}
    if call.verbs == ["logs"]:
        check(call, rules.READ, text, options)
        return
    options["-f --filename --template"] = rules.UNCLEAR_OPTION
    arguments = check(call, rules.READ, text, options)
    layouts = set(arguments.values("-o --output"))
    shows_values = not layouts <= {"name", "wide"} or _may_describe_token(call, arguments.operands)
    for at, word in enumerate(arguments.operands):
        names_a_kind = at == 0 or "/" in word or arguments.unlisted
        if names_a_kind and _may_be_secrets(word):
            call.flag(rules.SECRET if shows_values or arguments.unlisted else rules.REMOTE, word)


def _may_describe_token(call: Call, operands: list[str]) -> bool:
    """`describe` shows only the sizes of a secret's values, but for a service account's token."""
    names = "/".join(operands).partition("/")[2]
    may_be_token = not names or "token" in names or not values.is_known(names)
    return call.verbs == ["describe"] and may_be_token


def _may_be_secrets(word: str) -> bool:
    """An ExternalSecret or a SealedSecret holds no value that can be read."""
    kinds = word.lower().partition("/")[0]
    return values.UNKNOWN in kinds or any(
        kind.partition(".")[0] in ("secret", "secrets") for kind in kinds.split(",")
    )


COMPOSE = verbs(
    {"ps ls logs images top port version": LOOK, "config": compose_config, "build": build},
    {"-f --file": project, "--env-file": use, "-p --project-name --profile": text},
    manage,
)

PROGRAMS = {
    "docker podman": verbs(
        {
            "ps images logs version info stats top port history diff": LOOK,
            "container image network volume context system buildx": verbs(
                {"ls list ps logs df info show history": LOOK, "inspect": INSPECT},
                otherwise=manage,
            ),
            "inspect": INSPECT,
            "build": build,
            "compose": COMPOSE,
            "push": REMOTE,
            "login": login,
        },
        otherwise=manage,
    ),
    "docker-compose": COMPOSE,
    "kubectl oc": verbs(
        {
            "get describe logs top events explain version api-resources api-versions": kubectl_look,
            "config": verbs(
                {"current-context get-contexts": lister(), "view": SECRET}, otherwise=REMOTE
            ),
            "rollout auth": verbs({"status history can-i": kubectl_look}, otherwise=REMOTE),
        },
        CLUSTER,
        REMOTE,
    ),
    "helm": verbs(
        {
            "list ls status history version": lister(HELM | {"-o --output --debug": rules.UNKNOWN}),
            "lint template": builder(
                {"--post-renderer": rules.INLINE_CODE, "--output-dir": rules.EDIT}
            ),
            "get": SECRET,
        },
        HELM,
        REMOTE,
    ),
    "kind minikube vagrant colima orb nerdctl": always(rules.SYSTEM),
}
