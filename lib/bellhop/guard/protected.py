"""Which paths hold keys, secrets or settings. Each is given in lower case, because macOS ignores case."""

KEY_FOLDERS = {".ssh", ".gnupg"}
PUBLIC_IN_KEY_FOLDERS = (
    "config",
    "known_hosts",
    "authorized_keys",
    "allowed_signers",
    "pubring",
    "gpg.conf",
    "gpg-agent",
)
KEY_NAMES = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_")

SECRET_NAMES = {
    *(".envrc", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".git-credentials"),
    *(".dev.vars", ".vault-token", ".vault_pass", ".s3cfg", ".boto", ".dockercfg", ".terraformrc", ".claude.json"),
    *("kubeconfig", "auth.json", "token.json", "tokens.json", "keystore.properties", "key.properties", "wp-config.php"),
}
SECRET_ENDINGS = (
    *(".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".keychain", ".keychain-db"),
    *(".tfvars", ".tfstate", ".tfstate.backup", ".kubeconfig", ".token", ".secret", "_history"),
)
SECRET_STEMS = ("credentials", "secret", "service-account", "service_account", "serviceaccount", "client_secret")
DATA_ENDINGS = {"", "json", "yaml", "yml", "toml", "ini", "txt", "csv", "xml", "cfg", "conf", "properties"}
TEMPLATES = {"example", "sample", "template", "dist", "defaults", "schema", "tpl", "tmpl"}
SOURCE_ENDINGS = {"js", "mjs", "cjs", "ts", "py", "rb", "go", "md"}
SECRET_PLACES = (
    *("/.aws/", "/.azure/", "/.kube/", "/.docker/config.json/", "/.password-store/", "/.secrets/", "/run/secrets/"),
    *("/.config/gh/", "/.config/gcloud/", "/.config/op/", "/.config/sops/", "/.config/rclone/", "/library/keychains/"),
    *("/library/cookies/", "/bellhop/slack.json/", "/etc/shadow/", "/etc/gshadow/", "/etc/master.passwd/"),
    *("/etc/sudoers", "/etc/ssl/private/", "/etc/wireguard/"),
)
SETTINGS_PLACES = (
    *("/.claude/settings", "/.claude/hooks/", "/.claude/plugins/", "/.claude/bellhop.json/", "/.claude.json/"),
    *("/.mcp.json/", "/claudecode/", "/etc/claude-code/", "/.git/hooks/", "/.git/config/", "/.husky/", "/.githooks/"),
)


def in_key_folder(path: str) -> bool:
    return not KEY_FOLDERS.isdisjoint(path.split("/"))


def is_private_key(path: str) -> bool:
    name = path.rpartition("/")[2]
    if name.endswith(".pub"):
        return False
    if in_key_folder(path):
        return not name.startswith(PUBLIC_IN_KEY_FOLDERS) and "/config.d/" not in path
    return name.startswith(KEY_NAMES) and name.rpartition(".")[2] not in SOURCE_ENDINGS


def is_secret(path: str) -> bool:
    name = path.rpartition("/")[2]
    stem, *endings = name.lstrip(".").split(".")
    if any(place in path + "/" for place in SECRET_PLACES) or (
        path.startswith("/proc/") and name in ("environ", "mem")
    ):
        return True
    if not TEMPLATES.isdisjoint(name.replace("-", ".").replace("_", ".").split(".")):
        return False
    ending = endings[-1] if endings else ""
    if name.startswith((".env.", ".env-", ".env_", ".dev.vars.")):
        return ending not in SOURCE_ENDINGS
    is_named = stem.startswith(SECRET_STEMS) or stem.endswith(("credentials", "secrets"))
    return name in SECRET_NAMES or name.endswith(SECRET_ENDINGS) or (is_named and ending in DATA_ENDINGS)


def is_settings(path: str, claude_dir: str) -> bool:
    if path == claude_dir or path.startswith(claude_dir + "/"):
        path = "/.claude" + path.removeprefix(claude_dir)
    return path.endswith("/.claude") or any(place in path + "/" for place in SETTINGS_PLACES)
