"""`kubectl delete`. What a controller or a manifest brings back, such as one pod, is no loss."""

from bellhop.guard import rules
from bellhop.guard.losses import inputs
from bellhop.guard.losses.invocation import Invocation
from bellhop.shell import values

VALUED = """
    -n --namespace --context --kubeconfig --cluster --user -l --selector --field-selector -o
    -f --filename -k --kustomize --grace-period --timeout
"""
# These hold data, or take everything else with them. Each is given in the singular.
KINDS = """
    all ns namespace project pvc persistentvolumeclaim pv persistentvolume sts statefulset crd
    customresourcedefinition volumesnapshot volumesnapshotcontent node cluster backup
    postgresql database application helmrelease kustomization
"""


def examine(command: Invocation) -> None:
    verb, *targets = command.operands(VALUED) or [""]
    if verb == "delete" or (verb == "replace" and command.has("--force")):
        _check_deletion(command, targets)
    elif verb == "apply" and command.has("--prune"):
        command.lose(rules.LOSE_RESOURCE, "delete the resources that the manifests lack")


def _check_deletion(command: Invocation, targets: list[str]) -> None:
    kinds = ",".join([*targets[:1], *(target for target in targets if "/" in target)])
    named = " ".join(targets[:4])
    if kinds.startswith(values.UNKNOWN):
        kinds = _kinds_listed(command)
    if _takes_all(command, kinds):
        command.lose(rules.LOSE_RESOURCE, f"delete all {named} in the namespace")
    elif any(map(_holds_data, kinds.split(","))):
        command.lose(rules.LOSE_RESOURCE, f"delete {named}, with the data there")
    for path in command.values("-f --filename -k --kustomize"):
        if _may_hold_data(command, path):
            command.lose(rules.LOSE_RESOURCE, f"delete every resource in {path}")


def _takes_all(command: Invocation, kinds: str) -> bool:
    is_narrowed = command.has("--field-selector -l --selector") or kinds in ("job", "jobs")
    return command.has("--all -A --all-namespaces") and not is_narrowed


def _kinds_listed(command: Invocation) -> str:
    """The kinds that an earlier `kubectl get` names, as in `kubectl get pvc -o name | xargs`."""
    for earlier in inputs.earlier_calls(command.call):
        if earlier.verbs == ["get"]:
            return "".join(Invocation(earlier, earlier.argv).operands(VALUED)[1:2])
    return ""


def _holds_data(kind: str) -> bool:
    name = kind.lower().partition("/")[0].partition(".")[0]
    return name in KINDS.split() or name.removesuffix("s") in KINDS.split()


def _may_hold_data(command: Invocation, manifest: str) -> bool:
    """False only for a manifest that can be read, and names no kind that holds data."""
    if manifest == "-":
        text = inputs.input_text(command.call)
    else:
        text = inputs.file_text(command.call, manifest)
    lines = [line.partition(":") for line in text.splitlines()]
    kinds = [value.strip(" \"'") for key, _, value in lines if key.strip(" -") == "kind"]
    return not kinds or any(map(_holds_data, kinds))
