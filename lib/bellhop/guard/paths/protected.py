"""Which paths hold keys, secrets or settings. Each is given in lower case, because macOS ignores case."""

KEY_FOLDERS = {".ssh", ".gnupg"}
PUBLIC_FILES = (
    "config",
    "known_hosts",
    "authorized_keys",
    "allowed_signers",
    "pubring",
    "gpg.conf",
    "gpg-agent",
)
KEY_NAMES = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_")
COPY_ENDINGS = (".bak", ".backup", ".old", ".orig", ".local", ".copy")

SECRET_NAMES = {
    *(
        ".envrc",
        ".netrc",
        "_netrc",
        ".npmrc",
        ".pypirc",
        ".pgpass",
        ".my.cnf",
        ".htpasswd",
        ".git-credentials",
    ),
    *(
        ".dev.vars",
        ".vault-token",
        ".vault_pass",
        ".s3cfg",
        ".boto",
        ".dockercfg",
        ".terraformrc",
        ".claude.json",
    ),
    *(
        "kubeconfig",
        "auth.json",
        "token.json",
        "tokens.json",
        "keystore.properties",
        "key.properties",
        "wp-config.php",
    ),
    *(
        ".sentryclirc",
        "local.settings.json",
        "mise.local.toml",
        ".mise.local.toml",
        "secrets.xcconfig",
    ),
}
SECRET_ENDINGS = (
    *(
        ".env",
        ".pem",
        ".key",
        ".p8",
        ".p12",
        ".pfx",
        ".ppk",
        ".jks",
        ".keystore",
        ".kdbx",
        ".keychain",
        ".keychain-db",
    ),
    *(
        ".tfvars",
        ".tfstate",
        ".tfvars.json",
        ".kubeconfig",
        ".token",
        ".secret",
        ".secret.exs",
        "_history",
    ),
)
# A data file is a secret if its name has one of the first anywhere, or ends with one of the second.
SECRET_PHRASES = (
    " credentials ",
    " secrets ",
    " service account",
    " serviceaccount",
    " client secret",
    " adminsdk ",
)
SECRET_LAST_WORDS = (
    " secret",
    "credentials",
    "secrets",
    " password",
    " passwords",
    " token",
    " apikey",
    " key",
)
DATA_ENDINGS = {
    "",
    "json",
    "yaml",
    "yml",
    "toml",
    "ini",
    "txt",
    "csv",
    "xml",
    "cfg",
    "conf",
    "properties",
    "plist",
}
TEMPLATES = {"example", "sample", "template", "dist", "defaults", "schema", "tpl", "tmpl"}
SOURCE_ENDINGS = {"js", "mjs", "cjs", "ts", "py", "rb", "go", "md"}
SECRET_PLACES = (
    *(
        "/.aws/",
        "/.azure/",
        "/.kube/",
        "/.docker/config.json/",
        "/.password-store/",
        "/.secrets/",
        "/run/secrets/",
    ),
    *(
        "/.config/gh/",
        "/.config/gcloud/",
        "/.config/op/",
        "/.config/sops/",
        "/.config/rclone/",
        "/library/keychains/",
    ),
    *(
        "/library/cookies/",
        "/bellhop/slack.json/",
        "/etc/shadow/",
        "/etc/gshadow/",
        "/etc/master.passwd/",
    ),
    *("/etc/sudoers", "/etc/ssl/private/", "/etc/wireguard/"),
)
SETTINGS_PLACES = (
    *(
        "/.claude/settings",
        "/.claude/hooks/",
        "/.claude/plugins/",
        "/.claude/bellhop.json/",
        "/.claude.json/",
    ),
    *(
        "/.mcp.json/",
        "/claudecode/",
        "/etc/claude-code/",
        "/.git/hooks/",
        "/.git/config/",
        "/.husky/",
        "/.githooks/",
    ),
)


def in_key_folder(path: str) -> bool:
    return not KEY_FOLDERS.isdisjoint(path.split("/"))


def is_private_key(path: str) -> bool:
    name = path.rpartition("/")[2]
    if name.endswith(".pub"):
        return False
    if in_key_folder(path):
        return not name.startswith(PUBLIC_FILES) and "/config.d/" not in path
    ending = _original(name).partition(".")[2]
    return name.startswith(KEY_NAMES) and ending in ("", "key", "pem", "ppk", "txt")


def is_secret(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    if any(place in path + "/" for place in SECRET_PLACES):
        return True
    if path.startswith("/proc/") and name in ("environ", "mem"):
        return True
    name = _original(name)
    stem, *endings = name.lstrip(".").split(".")
    stem, ending = " " + stem.replace("-", " ").replace("_", " "), "".join(endings[-1:])
    if not TEMPLATES.isdisjoint([stem.rpartition(" ")[2], *endings]):
        return False
    if name.startswith((".env.", ".env-", ".env_", ".dev.vars.")):
        return ending not in SOURCE_ENDINGS
    is_named = stem != " key" and stem.endswith(SECRET_LAST_WORDS)
    is_named = is_named or any(phrase in stem + " " for phrase in SECRET_PHRASES)
    is_kept_apart = folder.endswith("/secrets") and name[:1].isalnum()
    return (
        name in SECRET_NAMES
        or name.endswith(SECRET_ENDINGS)
        or (ending in DATA_ENDINGS and (is_named or is_kept_apart))
    )


def _original(name: str) -> str:
    """The file that this may be a copy of."""
    return name.rpartition(".")[0] if name.endswith(COPY_ENDINGS) else name


def is_settings(path: str, claude_dir: str) -> bool:
    if path == claude_dir or path.startswith(claude_dir + "/"):
        path = "/.claude" + path.removeprefix(claude_dir)
    return path.endswith("/.claude") or any(place in path + "/" for place in SETTINGS_PLACES)
