"""Containers, clusters, cloud accounts and databases. Only looking is safe."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import folder, project, read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, check, lister, verbs
from bellhop.shell import values

REMOTE, SECRET = always(rules.REMOTE), always(rules.SECRET)
LOOK = lister({"-H --host": rules.NETWORK})
CLUSTER: Options = {
    "-n --namespace --context -l --selector -c --container": text,
    "-s --server --kubeconfig --token --as --raw": rules.UNCLEAR_OPTION,
    "-k --kustomize --profile-output --cache-dir --log-file": rules.UNCLEAR_OPTION,
    "-A --all-namespaces": FLAG,
}


def kubectl_get(call: Call) -> None:
    def layout(call: Call, name: str) -> None:
        if "file" in name.partition("=")[0]:
            read(call, name.partition("=")[2])

    manifests = {} if call.verbs == ["logs"] else {"-f --filename --template": rules.UNCLEAR_OPTION}
    for word in check(
        call, rules.READ, text, {**CLUSTER, **manifests, "-o --output": layout}
    ).operands:
        if "secret" in word.lower() or values.UNKNOWN in word:
            call.flag(rules.SECRET, word)


def account(call: Call) -> None:
    words = " ".join(call.args).lower()
    shows_secret = any(
        word in words
        for word in ("secret", "token", "password", "credential", "decrypt", "keyvault")
    )
    is_identity = call.args in (
        ["sts", "get-caller-identity"],
        ["account", "show"],
        ["config", "list"],
        ["whoami"],
    )
    call.flag(rules.READ if is_identity else rules.SECRET if shows_secret else rules.REMOTE)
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
                rules.READ if call.args in ([], ["-version"], ["-v"]) else rules.INSTALL
            ),
            "plan": builder(
                {
                    "-out --out -generate-config-out": rules.EDIT,
                    "-var -target": text,
                    "-var-file": text,
                    "-no-color": FLAG,
                }
            ),
            "state workspace": verbs({"list": lister()}, otherwise=REMOTE),
            "output show console": SECRET,
            "init get": always(rules.INSTALL),
        },
        otherwise=REMOTE,
    )(call)


def build(call: Call) -> None:
    pushes = any(
        word == "--push" or "type=registry" in word or "push=true" in word for word in call.args
    )
    always(rules.REMOTE if pushes else rules.UNKNOWN)(call)


def compose_config(call: Call) -> None:
    """It fills in the values from .env."""
    call.flag(rules.READ if call.args in (["-q"], ["--quiet"], ["--services"]) else rules.SECRET)


COMPOSE = verbs(
    {"ps ls logs images top port version": LOOK, "config": compose_config, "build": build},
    {"-f --file --env-file": project, "-p --project-name --profile": text},
    always(rules.SYSTEM),
)

PROGRAMS = {
    "docker podman": verbs(
        {
            "ps images logs version info stats top port history diff": LOOK,
            "container image network volume context system buildx": verbs(
                {"ls list ps logs df info show history": LOOK, "inspect": always(rules.UNKNOWN)},
                otherwise=always(rules.SYSTEM),
            ),
            "inspect": always(rules.UNKNOWN),  # It may show a container's secrets.
            "build": build,
            "compose": COMPOSE,
            "push login": REMOTE,
        },
        otherwise=always(rules.SYSTEM),
    ),
    "docker-compose": COMPOSE,
    "kubectl oc": verbs(
        {
            "get describe logs top events explain version api-resources api-versions": kubectl_get,
            "config": verbs(
                {"current-context get-contexts": lister(), "view": SECRET}, otherwise=REMOTE
            ),
            "rollout auth": verbs({"status history can-i": kubectl_get}, otherwise=REMOTE),
        },
        CLUSTER,
        REMOTE,
    ),
    "helm": verbs(
        {
            "list ls status history version": lister(
                {
                    "--kube-apiserver --kubeconfig": rules.NETWORK,
                    "-o --output --debug": rules.UNKNOWN,
                }
            ),
            "lint template": builder(
                {"--post-renderer": rules.INLINE_CODE, "--output-dir": rules.EDIT}
            ),
            "get": SECRET,
        },
        otherwise=REMOTE,
    ),
    "terraform tofu": terraform,
    "aws gcloud gsutil az doctl vercel netlify wrangler fly flyctl heroku firebase supabase railway stripe": account,
    "pulumi cdk sam serverless terragrunt ansible ansible-playbook eksctl argocd act skaffold dbt s3cmd jira": REMOTE,
    "k9s flux tilt packer cdktf sst eas shopify tea sentry-cli mc bq": REMOTE,
    "pgcli mycli usql cqlsh flyway liquibase dbmate goose sqlx diesel": REMOTE,
    "kind minikube vagrant colima orb nerdctl pg_ctl supervisorctl pm2": always(rules.SYSTEM),
    "psql mysql mariadb mongosh mongo redis-cli dropdb createdb pg_dump pg_restore mysqldump clickhouse": REMOTE,
    "sqlite3 duckdb": always(rules.INLINE_CODE),
}
