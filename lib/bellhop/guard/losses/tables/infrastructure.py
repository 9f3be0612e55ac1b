"""Infrastructure tools, clusters, containers and virtual machines."""

from bellhop.guard.losses.rows import QUIET, Table

DESTROY = "destroy the infrastructure that it manages ({})"
STACK = "delete the stack {} and its resources"
VOLUMES = "delete the containers' volumes"
MACHINE = "delete the machine {} and its disk"

TABLE: Table = {
    "terragrunt": {"... plan": QUIET, "... destroy|destroy-all": DESTROY},
    "terraform tofu terragrunt": {
        "destroy": DESTROY,
        "... apply -destroy|--destroy": DESTROY,
        "apply -replace": "destroy a resource, and make an empty one",
        "state rm": "remove {} from the state",
        "state push -force": "overwrite the state",
        "workspace delete": "delete the workspace {} and its state",
        "": QUIET,
    },
    "pulumi": {
        "destroy|down|dn": DESTROY,
        "stack rm|remove": "delete the stack {} and its state",
        "state delete": "remove {} from the state",
    },
    "cdk aws-cdk cdktf": {"destroy": STACK},
    "sam sceptre skaffold": {"delete": STACK},
    "serverless sls sst": {"remove": STACK},
    "amplify ampx": {"delete": STACK, "env remove": STACK, "sandbox delete": STACK},
    "azd": {"down": DESTROY},
    "eb": {"terminate": "terminate the environment {}"},
    "copilot": {"app|env|svc delete": STACK},
    "chalice": {"delete": STACK},
    "zappa": {"undeploy": STACK},
    "kamal": {"remove": "remove the app and its accessories' data", "accessory remove": VOLUMES},
    "juju": {"destroy-*|kill-controller|remove-application|remove-storage": "destroy {}"},
    "helm": {"uninstall|delete|del|un": "uninstall the release {}, with what it stores"},
    "helmfile": {"destroy|delete": "uninstall every release, with what it stores"},
    "argocd": {"app|appset|proj delete": "delete the application {} and its resources"},
    "flux": {"uninstall": "uninstall Flux", "delete kustomization|ks|helmrelease|hr": STACK},
    "istioctl": {"uninstall": "uninstall the service mesh"},
    "eksctl kops clusterctl": {"delete cluster|nodegroup": "delete the cluster or its nodes ({})"},
    "kubeadm talosctl k0s microk8s": {"reset": "erase the node's cluster state"},
    "nomad": {"job stop -purge": "purge the job {}", "volume delete": "delete the volume {}"},
    "kind k3d molecule kitchen": {"": QUIET},  # What they make is meant to be thrown away.
    "minikube colima limactl multipass orb orbctl tart lxc incus": {"delete": MACHINE},
    "vagrant qm pct": {"destroy": MACHINE},
    "docker-machine": {"rm": MACHINE},
    "virsh": {
        "undefine --remove-all-storage|--storage": MACHINE,
        "vol-delete|vol-wipe|pool-delete|snapshot-delete": "delete the storage {}",
        "": QUIET,  # Its `destroy` only switches a machine off.
    },
    "vboxmanage": {"unregistervm --delete|--delete-all": MACHINE},
    "wsl wsl.exe": {"--unregister": MACHINE},
    "docker podman nerdctl finch": {
        "volume rm|remove": "delete the volume {}",
        "volume prune": "delete every volume that no container uses",
        "system prune --volumes": "delete every volume that no container uses",
        "swarm leave --force|-f": "erase the swarm's services and secrets",
        "system reset": "delete every container, image and volume",
        "machine rm|reset": MACHINE,
        "compose down -v|--volumes|--volume": VOLUMES,
        "rm -v|--volumes": VOLUMES,
        "container|compose rm -v|--volumes": VOLUMES,
        "stack rm|remove|down": "remove the stack {}",
        "": QUIET,
    },
    "docker-compose podman-compose sail": {"down -v|--volumes|--volume": VOLUMES},
    "ddev": {"delete !images": "delete the project's database", "stop --remove-data": VOLUMES},
    "tilt": {"down --delete-namespaces|--delete-volumes": VOLUMES},
}
