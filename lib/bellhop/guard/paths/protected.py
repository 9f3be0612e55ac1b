"""Which paths hold keys, secrets or settings, by their names alone. Paths are given folded."""

# How much a name says. What the file holds settles all but SURE.
PLAIN, DOUBTFUL, LIKELY, SURE = range(4)

KEY_FOLDERS = {".ssh", ".gnupg"}
KEY_NAMES = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_")
PUBLIC_FILES = tuple(
    "config known_hosts authorized_keys allowed_signers pubring gpg.conf gpg-agent".split()
)
COPY_WORDS = set("bak bk backup old orig original local copy save saved swp swo tmp prev".split())

SURE_NAMES = """
    .netrc _netrc .pypirc .pgpass .my.cnf .htpasswd .git-credentials .dev.vars .vault-token
    .vault_pass .s3cfg .boto .dockercfg .terraformrc .claude.json .credentials.json .sentryclirc
    keystore.properties key.properties wp-config.php secrets.xcconfig token.pickle .mnemonic
    mnemonic.txt .authinfo .msmtprc .htdigest talosconfig .curlrc .wgetrc
""".split()
SURE_ENDINGS = tuple(
    """
    .env .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .keychain .keychain-db .tfstate
    .kubeconfig .token .secret .secret.exs recovery-codes.txt backup-codes.txt
    """.split()
)
SURE_PLACES = """
    /.aws/ /.azure/ /.kube/ /.docker/config.json/ /.password-store/ /.secrets/ /run/secrets/
    /.config/gh/ /.config/gcloud/ /.config/op/ /.config/sops/ /.config/rclone/
    /library/keychains/ /library/cookies/ /bellhop/slack.json/ /hooks/bellhop/checkpoints/
    /etc/shadow/ /etc/gshadow/ /etc/master.passwd/ /etc/sudoers /etc/ssl/private/ /etc/wireguard/
    /.m2/settings.xml/ /.m2/settings-security.xml/ /.gem/credentials/ /.cargo/credentials
""".split()
LIKELY_NAMES = """
    .envrc .flaskenv .npmrc kubeconfig local.settings.json mise.local.toml .mise.local.toml
    .renviron storagestate.json
""".split()
# Frameworks have these committed, with what is secret in a file that ends with `.local`.
SHARED_ENV_FILES = (".env.test", ".env.testing", ".env.development", ".env.ci")
LIKELY_ENDINGS = (".pem", ".ovpn", ".tfvars", ".tfvars.json")
LIKELY_FOLDERS = ("/secrets", "/.secret", "/.auth", "/credentials")
# A data file's name says that it holds secrets if it is one of the first, and suggests so if it
# has one of the second among its words.
LIKELY_STEMS = {"secret", "secrets", "credentials", "creds", "kubeconfig"}
DOUBTFUL_WORDS = LIKELY_STEMS | set(
    """
    credential password passwords passwd token tokens key keys apikey apikeys auth cookie cookies
    serviceaccount account adminsdk jwt passphrase
    """.split()
)
DATA_ENDINGS = set("json yaml yml toml ini txt csv xml cfg conf properties plist".split())
SOURCE_ENDINGS = set(
    """
    js mjs cjs jsx ts tsx mts py pyi rb go rs java kt swift c h cc cpp hpp cs php ex scala dart
    vue svelte astro md mdx rst html css scss
    """.split()
)
TEMPLATES = {"example", "sample", "template", "dist", "defaults", "schema", "tpl", "tmpl"}

# Every name that is not PLAIN has one of these parts, or one of these words. A test holds that.
TELLING_PARTS = ("secret", "cred", "config", "settings", "env", "id_", "ssh_host")
TELLING_WORDS = DOUBTFUL_WORDS | set(
    """
    netrc pypirc pgpass cnf htpasswd vars vault s3cfg boto dockercfg terraformrc claude sentryclirc
    keystore p8 p12 pfx ppk jks kdbx keychain tfstate npmrc mise pem tfvars history slack shadow
    gshadow sudoers mem mnemonic codes ovpn authinfo msmtprc htdigest storagestate curlrc wgetrc
    """.split()
)
SEPARATORS = str.maketrans(dict.fromkeys("/._-~#", " "))

SETTINGS_PLACES = """
    /.claude/settings /.claude/hooks/ /.claude/plugins/ /.claude/bellhop.json/ /.claude.json/
    /.claude/remote-settings.json/ /.mcp.json/ /.husky/ /.githooks/
""".split()
MANAGED_FOLDERS = ("/library/application support/claudecode/", "/etc/claude-code/")
# What makes git run programs, among the files of a repository.
GIT_SETTINGS = ("hooks", "config", "config.worktree")


def in_key_folder(path: str) -> bool:
    return not KEY_FOLDERS.isdisjoint(path.split("/"))


def is_private_key(path: str) -> bool:
    name = path.rpartition("/")[2]
    if name.endswith(".pub"):
        return False
    if in_key_folder(path):
        return not name.startswith(PUBLIC_FILES) and "/config.d/" not in path
    if not name.lstrip("#.").startswith(KEY_NAMES):
        return False
    return original(name).lstrip(".").partition(".")[2] in ("", "key", "pem", "ppk", "txt")


def is_secret(path: str) -> bool:
    """Whether the name is enough to take a file for a secret, when it cannot be opened."""
    return secrecy(path) >= LIKELY


def is_secret_place(path: str) -> bool:
    """Whether the path is, or is inside, a place where all is secret."""
    enclosed = path + "/"
    return any(place in enclosed for place in SURE_PLACES)


def secrecy(path: str) -> int:
    """How strongly a path says that its file is a secret, from PLAIN to SURE."""
    folder, _, name = path.rpartition("/")
    if is_secret_place(path) or (path.startswith("/proc/") and name in ("environ", "mem")):
        return SURE
    if path.endswith("/.bundle/config"):  # Its logins are under the names of hosts.
        return LIKELY
    return secrecy_of_name(name, is_kept_apart=folder.endswith(LIKELY_FOLDERS))


def secrecy_of_name(name: str, is_kept_apart: bool = False) -> int:
    """`is_kept_apart` says that the file is in a folder such as `secrets`."""
    if name in SHARED_ENV_FILES:
        return LIKELY
    return _secrecy_of_original(original(name), is_kept_apart)


def _secrecy_of_original(name: str, is_kept_apart: bool) -> int:
    stem, *endings = name.lstrip(".").split(".")
    ending = "".join(endings[-1:])
    words = stem.replace("-", " ").replace("_", " ").split()
    if not TEMPLATES.isdisjoint(words[-1:] + endings):
        return PLAIN
    if ending in SOURCE_ENDINGS and name not in SURE_NAMES:
        return DOUBTFUL if stem.strip("_") in LIKELY_STEMS else PLAIN
    if _is_sure(name):
        return SURE
    if name in LIKELY_NAMES or name.endswith(LIKELY_ENDINGS):
        return LIKELY
    is_declared = stem in LIKELY_STEMS or (is_kept_apart and name[:1].isalnum())
    return _secrecy_of_data(words + endings, ending, is_declared)


def may_name_secret(names: str) -> bool:
    """A quick test of many names at once, joined by slashes. If it fails, all are PLAIN."""
    if has_telling_part(names):
        return True
    return not TELLING_WORDS.isdisjoint(names.translate(SEPARATORS).split())


def has_telling_part(names: str) -> bool:
    """The same test for source files, for which the parts are enough."""
    return any(part in names for part in TELLING_PARTS)


def is_usual_for_secret(name: str) -> bool:
    """Of the doubtful names, `gcp-key.json` is, and `key-bindings.json` is not."""
    stem, _, ending = original(name).rpartition(".")
    is_named = stem.endswith(tuple(DOUBTFUL_WORDS)) or "adminsdk" in stem or "client_secret" in stem
    return is_named and ending in DATA_ENDINGS


def _is_sure(name: str) -> bool:
    if name in SURE_NAMES or name.endswith(SURE_ENDINGS):
        return True
    if name.startswith(".env") and not name[4].isalpha():
        return True
    return name.startswith(".dev.vars.") or (name.startswith(".") and name.endswith("_history"))


def _secrecy_of_data(words: list[str], ending: str, is_declared: bool) -> int:
    if ending and ending not in DATA_ENDINGS:
        return PLAIN
    if ending and is_declared:
        return LIKELY
    if is_declared or not DOUBTFUL_WORDS.isdisjoint(words):
        return DOUBTFUL
    return PLAIN


def original(name: str) -> str:
    """The name of the file that this may be a copy of: `.env~`, `a.tfstate.171.backup`."""
    name = name.strip("#~")
    while True:
        cut = max(name.rfind(mark) for mark in ".-_ ")
        last = name[cut + 1 :].strip("()~")
        if cut < 1 or not (last in COPY_WORDS or last.isdecimal()):
            return name
        name = name[:cut]


def is_settings(path: str, claude_dir: str) -> bool:
    """Whether it says what Claude Code, Bellhop or git may do."""
    if path == claude_dir or path.startswith(claude_dir + "/"):
        path = "/.claude" + path.removeprefix(claude_dir)
    enclosed = path + "/"
    if path.endswith("/.claude") or enclosed.startswith(MANAGED_FOLDERS):
        return True
    return any(place in enclosed for place in SETTINGS_PLACES) or _is_git_setting(path)


def _is_git_setting(path: str) -> bool:
    """Hooks and config in `.git`, and in the repositories that it keeps for submodules."""
    _, marker, inside = path.partition("/.git/")
    parts = inside.split("/")
    if not marker:
        return False
    if parts[0] in ("modules", "worktrees"):
        return any(part in GIT_SETTINGS for part in parts[2:])
    return parts[0] in GIT_SETTINGS
