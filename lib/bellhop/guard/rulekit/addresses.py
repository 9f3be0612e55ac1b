"""Reads URLs: whether one leads to this machine, or to the service that a secret belongs to."""

from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
DATABASES = tuple("postgres mysql mariadb mongodb redis sqlite mssql cockroach".split())
# The domains of services whose variables are not named after them, or that have several.
SERVICES = {
    "GH": "github.com raw.githubusercontent.com",
    "GITHUB": "github.com raw.githubusercontent.com ghcr.io",
    "CF": "api.cloudflare.com",
    "DD": "datadoghq.com datadoghq.eu",
    "DO": "api.digitalocean.com",
    "FLY": "api.fly.io api.machines.dev",
    "SENTRY": "sentry.io",
    "OPENROUTER": "openrouter.ai",
    "TELEGRAM": "api.telegram.org",
    "GOOGLE": "googleapis.com",
    "GEMINI": "googleapis.com",
    "GCLOUD": "googleapis.com",
    "AZ": "management.azure.com graph.microsoft.com",
    "JIRA": "atlassian.net",
    "CONFLUENCE": "atlassian.net",
    "SUPABASE": "supabase.co",
}
GENERAL_WORDS = set("API KEY TOKEN SECRET AUTH ACCESS BOT APP MY USER ADMIN TEST".split())


class Address:
    """The parts of a URL. With no scheme, as curl allows, `scheme` is empty."""

    def __init__(self, url: str) -> None:
        self.scheme, mark, rest = url.partition("://")
        if not mark or not set(self.scheme).isdisjoint("/?#"):
            self.scheme, rest = "", url
        authority = rest.partition("/")[0].partition("?")[0].partition("#")[0]
        self.path = rest.removeprefix(authority)  # With the query.
        self.host, self.port = authority.rpartition("@")[2].lower(), ""
        if ":" in self.host and not self.host.endswith("]"):
            self.host, _, self.port = self.host.rpartition(":")
        if not values.is_number(self.port or "0") or not set(authority).isdisjoint("\\{}"):
            self.host = ""  # Programs would not agree on where it leads.


def is_local(url: str) -> bool:
    address = Address(url)
    if address.scheme.startswith("sqlite"):
        return not address.host
    return address.host in THIS_MACHINE and "host" not in address.path.partition("?")[2].lower()


def is_test_database(name: str, url: str) -> bool:
    """Whether a variable leads to a database on this machine that is there for tests."""
    address = Address(url)
    if not (address.scheme.startswith(DATABASES) and values.is_known(url) and is_local(url)):
        return False
    if address.scheme.startswith("sqlite"):
        return address.path in ("", "/:memory:")
    database = address.path.partition("?")[0].lower()
    words = f"{name.lower()}_{database}".replace("/", "_").replace("-", "_").split("_")
    return not {"test", "tests", "testing", "testdb"}.isdisjoint(words)


def may_receive_secrets(call: Call, url: str) -> bool:
    """Whether a URL leads to this machine, or to the own service of each secret in the call."""
    secrets = call.context.secrets
    if url.startswith(values.SECRET):  # The address is the secret, as a webhook's is.
        return all(name.endswith(("URL", "WEBHOOK")) for name in secrets.sources)
    if url.startswith(values.UNKNOWN):  # As in $SHOP_URL with $SHOP_TOKEN.
        families = {name.partition("_")[0] for name in secrets.sources | secrets.addresses}
        return len(families) == 1 and bool(secrets.addresses)
    host = Address(url).host
    if host in THIS_MACHINE:
        return True
    return bool(secrets.sources) and all(_is_service(name, host) for name in secrets.sources)


def _is_service(variable: str, host: str) -> bool:
    if not values.is_known(host):
        return False
    for word in set(variable.upper().split("_")) - GENERAL_WORDS:
        domains = [*SERVICES.get(word, "").split(), f"{word.lower()}.com"]
        if any(host == domain or host.endswith("." + domain) for domain in domains):
            return True
        # Under other endings, such as github.io, anyone may have a name. But not `api`.
        if host in [f"api.{word.lower()}.{ending}" for ending in ("io", "ai", "app", "dev", "org")]:
            return True
    return False
