"""Containers, clusters, cloud accounts and databases. Only looking is safe."""

from bellhop.guard.access import folder, project, read, text
from bellhop.guard.call import Call
from bellhop.guard.options import FLAG
from bellhop.guard.tables import always, builder, check, informer, verbs
from bellhop.shell import values

REMOTE, SECRET = always("remote"), always("secret")
LOOK = informer({"-H --host": "network"})
CLUSTER = {
    "-n --namespace --context -l --selector -c --container": text,
    "-s --server --kubeconfig --token --as --raw": "unclear-option",
    "-k --kustomize --profile-output --cache-dir --log-file": "unclear-option",
    "-A --all-namespaces": FLAG,
}


def kubectl_get(call: Call) -> None:
    def layout(call: Call, name: str) -> None:
        if "file" in name.partition("=")[0]:
            read(call, name.partition("=")[2])

    manifests = {} if call.verbs == ["logs"] else {"-f --filename --template": "unclear-option"}
    for word in check(call, "read", text, {**CLUSTER, **manifests, "-o --output": layout}).operands:
        if "secret" in word.lower() or values.UNKNOWN in word:
            call.flag("secret", word)


def account(call: Call) -> None:
    words = " ".join(call.args).lower()
    shows_secret = any(word in words for word in ("secret", "token", "password", "credential", "decrypt", "keyvault"))
    is_identity = call.args in (["sts", "get-caller-identity"], ["account", "show"], ["config", "list"], ["whoami"])
    call.flag("read" if is_identity else "secret" if shows_secret else "remote")
    for word in call.args:
        if word.startswith(("/", "file://", ".")) and len(word) > 1:
            read(call, word.removeprefix("file://"))


def terraform(call: Call) -> None:
    if call.args and call.args[0].startswith("-chdir="):
        folder(call, call.args.pop(0).partition("=")[2])
    verbs(
        {
            "fmt validate graph": builder(),
            ". version providers": lambda call: call.flag(
                "read" if call.args in ([], ["-version"], ["-v"]) else "install"
            ),
            "plan": builder(
                {"-out --out -generate-config-out": "edit", "-var -target": text, "-var-file": text, "-no-color": FLAG}
            ),
            "state workspace": verbs({"list": informer()}, otherwise=REMOTE),
            "output show console": SECRET,
            "init get": always("install"),
        },
        otherwise=REMOTE,
    )(call)


def build(call: Call) -> None:
    pushes = any(word == "--push" or "type=registry" in word or "push=true" in word for word in call.args)
    always("remote" if pushes else "unknown")(call)


def compose_config(call: Call) -> None:
    """It fills in the values from .env."""
    call.flag("read" if call.args in (["-q"], ["--quiet"], ["--services"]) else "secret")


COMPOSE = verbs(
    {"ps ls logs images top port version": LOOK, "config": compose_config, "build": build},
    {"-f --file --env-file": project, "-p --project-name --profile": text},
    always("system"),
)

PROGRAMS = {
    "docker podman": verbs(
        {
            "ps images logs version info stats top port history diff": LOOK,
            "container image network volume context system buildx": verbs(
                {"ls list ps logs df info show history": LOOK, "inspect": always("unknown")}, otherwise=always("system")
            ),
            "inspect": always("unknown"),  # It may show a container's secrets.
            "build": build,
            "compose": COMPOSE,
            "push login": REMOTE,
        },
        otherwise=always("system"),
    ),
    "docker-compose": COMPOSE,
    "kubectl oc": verbs(
        {
            "get describe logs top events explain version api-resources api-versions": kubectl_get,
            "config": verbs({"current-context get-contexts": informer(), "view": SECRET}, otherwise=REMOTE),
            "rollout auth": verbs({"status history can-i": kubectl_get}, otherwise=REMOTE),
        },
        CLUSTER,
        REMOTE,
    ),
    "helm": verbs(
        {
            "list ls status history version": informer(
                {"--kube-apiserver --kubeconfig": "network", "-o --output --debug": "unknown"}
            ),
            "lint template": builder({"--post-renderer": "inline-code", "--output-dir": "edit"}),
            "get": SECRET,
        },
        otherwise=REMOTE,
    ),
    "terraform tofu": terraform,
    "aws gcloud gsutil az doctl vercel netlify wrangler fly flyctl heroku firebase supabase railway stripe": account,
    "pulumi cdk sam serverless terragrunt ansible ansible-playbook eksctl argocd act skaffold dbt s3cmd jira": REMOTE,
    "k9s flux tilt packer cdktf sst eas shopify tea sentry-cli mc bq": REMOTE,
    "pgcli mycli usql cqlsh flyway liquibase dbmate goose sqlx diesel": REMOTE,
    "kind minikube vagrant colima orb nerdctl pg_ctl supervisorctl pm2": always("system"),
    "psql mysql mariadb mongosh mongo redis-cli dropdb createdb pg_dump pg_restore mysqldump clickhouse": REMOTE,
    "sqlite3 duckdb": always("inline-code"),
}
