"""Cloud accounts and infrastructure tools. Only a listing of names is safe."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import folder, read, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder, lister, verbs
from bellhop.shell import values

REMOTE = always(rules.REMOTE)
# What each program can list, by `list` or `ls`, with no setting or secret among the names.
LISTABLE = {
    "gcloud": """
        projects, config, config configurations, services, run services, run revisions, run jobs,
        functions, compute instances, compute disks, compute zones, compute regions,
        compute networks, container clusters, sql instances, sql databases, storage, builds,
        artifacts repositories, pubsub topics, pubsub subscriptions, iam service-accounts, secrets
    """,
    "az": "account, group, resource, vm, aks, acr, acr repository, storage account, webapp",
    "doctl": "compute droplet, compute volume, kubernetes cluster, projects",
    "fly": "apps, volumes, machine, machines, regions, orgs",
    "vercel": "project, projects, domains, teams",
    "wrangler": "d1, r2 bucket, kv namespace, deployments, pages project, queues",
    "supabase": "projects, functions",
}
OTHER_LISTINGS = {
    "aws": ["sts get-caller-identity", "s3 ls"],
    "az": ["account show"],
    "gsutil": ["ls"],
    "fly": ["status"],
    "vercel": ["ls", "list"],
    "heroku": ["apps", "ps"],
    "netlify": ["sites:list"],
    "firebase": ["projects:list"],
}
# Not Lambda or Amplify, whose lists show environment variables.
AWS_SERVICES = """
    s3api cloudfront cloudformation dynamodb ecr ecs eks iam route53 sns sqs acm kms kinesis
    secretsmanager stepfunctions
""".split()
# A listing may have these, each with a value. Any other could send it elsewhere, or show more.
LISTING_OPTIONS = """
    --region --profile --project --zone --limit --filter --query --output -o --max-items --type
    --bucket --prefix --cluster --repository-name --distribution-id --hosted-zone-id --role-name
    --stack-name --resource-group -g --subscription --app -a --instance
""".split()
LISTING_FLAGS = "--no-cli-pager --no-paginate --recursive --human-readable --summarize".split()
SECRET_WORDS = ("secret", "token", "password", "credential", "decrypt", "keyvault", "keys list")
# These store or remove a secret, or list the names.
NOT_SHOWING = {"put", "set", "unset", "delete", "remove", "rm", "list", "ls", "describe"}


def account(call: Call) -> None:
    if _is_listing(call):
        call.flag(rules.READ)
    elif _shows_secret(call):
        call.flag(rules.SECRET)
    else:
        call.flag(rules.REMOTE)
    for word in call.args:
        if word.startswith(("/", "file://", ".")) and len(word) > 1:
            read(call, word.removeprefix("file://"))


def _is_listing(call: Call) -> bool:
    words = _without_listing_options(call.args)
    if not words or any(word.startswith("-") for word in words):
        return False
    given = " ".join(call.args)
    if not values.is_known(given) or "file://" in given or "fileb://" in given or "@" in given:
        return False  # A value could be read from a file, and sent.
    return _lists_names(call.name.replace("flyctl", "fly"), words)


def _lists_names(program: str, words: list[str]) -> bool:
    if words[-1].startswith(("s3://", "gs://")):
        words = words[:-1]
    if words == ["whoami"] or " ".join(words) in OTHER_LISTINGS.get(program, []):
        return True
    if program == "aws" and len(words) == 2:
        return words[0] in AWS_SERVICES and words[1].startswith("list-")
    groups = [group.split() for group in LISTABLE.get(program, "none").split(",")]
    return words[-1:] in (["list"], ["ls"]) and program in LISTABLE and words[:-1] in groups


def _without_listing_options(args: list[str]) -> list[str]:
    words = []
    unread = args[::-1]
    while unread:
        word = unread.pop()
        if word in LISTING_OPTIONS and unread and not unread[-1].startswith("-"):
            unread.pop()
        elif word not in LISTING_FLAGS and word.partition("=")[0] not in LISTING_OPTIONS:
            words.append(word)
    return words


def _shows_secret(call: Call) -> bool:
    """Whether the subcommand, or an option such as --with-decryption, says so."""
    subcommand: list[str] = []
    for word in _without_listing_options(call.args):
        if word.startswith("-") and subcommand:
            break
        if "/" not in word:
            subcommand.append(word.lower())
    spoken = " ".join(subcommand)
    if "keys list" in spoken or "credential" in spoken or "--with-decryption" in call.args:
        return True
    is_only_named = not NOT_SHOWING.isdisjoint(spoken.replace("-", " ").replace(":", " ").split())
    return any(word in spoken for word in SECRET_WORDS) and not is_only_named


def terraform(call: Call) -> None:
    if call.args and call.args[0].startswith("-chdir="):
        folder(call, call.args.pop(0).partition("=")[2])
    TERRAFORM(call)


def terraform_version(call: Call) -> None:
    is_bare = call.args in ([], ["-version"], ["-v"])
    call.flag(rules.READ if is_bare else rules.INSTALL)


PLAN: Options = {
    "-out --out -generate-config-out": rules.EDIT,
    "-var -target -var-file": text,
    "-no-color": FLAG,
}
TERRAFORM = verbs(
    {
        "fmt validate graph": builder(),
        ". version providers": terraform_version,
        "plan": builder(PLAN),
        "state workspace": verbs({"list": lister()}, otherwise=REMOTE),
        "output show console": always(rules.SECRET),
        "init get": always(rules.INSTALL),
    },
    otherwise=REMOTE,
)

PROGRAMS = {
    "terraform tofu": terraform,
    "aws gcloud gsutil az doctl vercel netlify wrangler fly flyctl heroku firebase": account,
    "supabase railway stripe": account,
    "pulumi cdk sam serverless terragrunt ansible ansible-playbook eksctl argocd act": REMOTE,
    "skaffold dbt s3cmd jira k9s flux tilt packer cdktf sst eas shopify tea sentry-cli": REMOTE,
    "mc bq": REMOTE,
}
