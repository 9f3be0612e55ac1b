"""Follows a command onto another machine or into a container. Only its losses count there."""

from bellhop.base.hazards import Effect
from bellhop.base.slow import shlex
from bellhop.guard import rules
from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation, after_options
from bellhop.guard.paths.places import PROJECT
from bellhop.guard.verdict import Finding, Verdict
from bellhop.shell import values

START_FOLDER = "/its folder"  # Where the command starts. Nothing on this disk has that name.
SSH_OPTIONS = " ".join(f"-{letter}" for letter in "BbcDEeFIiJLlmOopQRSWw")
DOCKER_OPTIONS = """
    -H --host --context --config -f --file -p --project-name --profile --env-file
    --project-directory -e --env -u --user -w --workdir --index -v --volume --mount --name
    --network --net --entrypoint --platform --volumes-from --link --publish -l --label --add-host
"""
KUBECTL_OPTIONS = "-n --namespace -c --container --context --kubeconfig"
# These take the command as the value of an option.
COMMAND_OPTIONS = {
    "gcloud": "--command",
    "fly": "-C --command",
    "flyctl": "-C --command",
    "vagrant": "-c --command",
    "aws": "--command",
    "su": "-c --command",
    "runuser": "-c --command",
}
UNKNOWN_AS_VARIABLE = str.maketrans(
    dict.fromkeys(values.RESERVED, "")
    | {values.UNKNOWN: "${unknown}", values.NAME: "name", values.NUMBER: "1"}
)


def ssh(command: Invocation) -> None:
    host, *rest = command.after_options(SSH_OPTIONS) or [""]
    follow(command, host.rpartition("@")[2], " ".join(after_options(rest, SSH_OPTIONS)) or "sh")


def docker(command: Invocation) -> None:
    rest = command.after_options(DOCKER_OPTIONS)
    if rest[:1] in (["compose"], ["container"]):
        rest = after_options(rest[1:], DOCKER_OPTIONS)
    if rest[:1] not in (["exec"], ["run"]):
        return
    container, *argv = after_options(rest[1:], DOCKER_OPTIONS) or [""]
    own = Invocation(command.call, command.argv[: len(command.argv) - len(argv)])
    # A new container has no files to lose but those that are mounted in it.
    mounts = own.values("-v --volume --mount --volumes-from")
    is_new = rest[0] == "run" and all(_is_project_mount(command, mount) for mount in mounts)
    text = shlex.join(["env", *own.values("-e --env"), *own.values("--entrypoint"), *argv])
    if argv:
        follow(command, container, text, has_files=not is_new)


def _is_project_mount(command: Invocation, mount: str) -> bool:
    """Whether it mounts a part of the project, which the checkpoint is then told to save."""
    source = mount.partition(":")[0]
    place = command.call.locate(source) if source.startswith(("/", ".")) else None
    if not place or place.zone != PROJECT or command.machine:
        return False
    command.call.endangers(Effect.EDIT, source)
    return True


def lxc(command: Invocation) -> None:
    if command.words[:1] == ["exec"] and "--" in command.args:
        argv = command.args[command.args.index("--") + 1 :]
        follow(command, "".join(command.words[1:2]), shlex.join(argv))


def kubectl(command: Invocation) -> None:
    verb, *rest = command.after_options(KUBECTL_OPTIONS) or [""]
    pod, *argv = after_options(rest, KUBECTL_OPTIONS) or [""]
    if "--" in rest:
        argv = rest[rest.index("--") + 1 :]
    if verb in ("exec", "rsh", "run"):
        follow(command, pod, shlex.join(argv), has_files=verb != "run")


def by_option(command: Invocation) -> None:
    for text in command.values(COMMAND_OPTIONS[command.name]):
        follow(command, command.machine, text)


def ansible(command: Invocation) -> None:
    """Its -a is a command, or the settings of the module that -m names."""
    module = "".join(command.values("-m --module-name")[-1:]).rpartition(".")[2]
    for text in command.values("-a --args"):
        settings = dict(word.partition("=")[::2] for word in text.split())
        if settings.get("state") != "absent":
            follow(command, command.machine, text)
        elif module == "file":
            follow(command, command.machine, f"rm -r {settings.get('path', '$path')}")
        elif module.endswith("_db"):
            follow(command, command.machine, f"dropdb {settings.get('name', '$name')}")


def follow(command: Invocation, machine: str, text: str, has_files: bool = True) -> None:
    """Examines the text as a script that runs on `machine`, and keeps the losses."""
    call = command.call
    there = call.context.apart()
    there.machine = machine or "another machine"
    there.follow(text.translate(UNKNOWN_AS_VARIABLE), START_FOLDER, inputs.input_text(call))
    for found in there.findings():
        if found.rule == rules.WIPE_DISK:
            command.lose(rules.LOSE_DATA, f"erase a disk, on {there.machine}")
        elif found.verdict == Verdict.DESTRUCTIVE and (has_files or found.rule != rules.LOSE_FILES):
            reason = found.reason
            if there.machine != command.machine:
                reason += f", on {values.show(there.machine)[:80]}"
            call.findings.append(Finding(call.part, found.rule, found.verdict, reason))
