"""Finds secrets that a program takes after a short option, or in a fixed place."""

from bellhop.base.secrets import values
from bellhop.base.secrets.values import Span, pattern

# The options after which each program takes a secret. Those like `--password` need no entry.
SECRET_OPTIONS = {
    "mysql mysqldump mysqladmin mysqlimport mysqlshow mysqlcheck mariadb mariadb-dump": "-p",
    "mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell": "-p",
    "login sshpass twine 7z 7za 7zz rar unrar rabbitmqadmin hydra": "-p",
    "sqlcmd bcp osql isql zip unzip mosquitto_pub mosquitto_sub ipmitool": "-P",
    "redis-cli valkey-cli keydb-cli": "-a",
    "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami smbpasswd": "-w",
    "ldappasswd": "-w -s -a",
    "add-generic-password add-internet-password": "-w",
    "unlock-keychain create-keychain set-keychain-password": "-p -o",
    "security": "-P",
    "set-key-partition-list openssl": "-k -K",
    "ssh-keygen": "-N -P",
    "useradd usermod altool signtool": "-p",
    "snmpwalk snmpget snmpset": "-c -A -X",
    "curl": "-b",
    "nuget": "-k",
    "secret secrets put-parameter": "-b --body --value --from-literal",
    "influx doctl vercel": "-t",
}
# The options after which each program takes `user:password`.
LOGIN_OPTIONS = {
    "curl wget": "-u -U -E --user --proxy-user --cert",
    "http https xh httpie": "-a",
    "lftp smbclient rpcclient etcdctl": "-u -U --user",
    "ab": "-A -P",
    "skopeo podman buildah": "--creds --src-creds --dest-creds",
}
WORD = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s"';|&-][^\s;|&]{0,200}) +"""
FLAGS = r"(?:-[\w=-]{1,40} +){0,6}"
# What stands between a word and the secret that follows it.
FIXED_PLACES = {
    "htpasswd": (
        r" +(?=-\w*b|-\w+ +(?:\d+ +)?-\w*b)(?:-\w+ +(?:\d+ +)?){1,4}"  # Only with -b.
        rf"(?:{WORD}){{1,2}}(?![>|&;])"
    ),
    "mosquitto_passwd": rf" +{FLAGS}{WORD}{WORD}",
    "user-secrets": rf" +set +{WORD}",
    "vault": (
        rf" +(?:(?:login|operator +unseal) +{FLAGS}(?!\w+=)"
        rf"|(?:kv +(?:put|patch)|write) +{FLAGS}{WORD}[\w.-]{{1,100}}=(?![-@]))"
    ),
    "openssl": rf" +passwd +(?:-salt +{WORD}|-\w+ +){{0,4}}",
    "composer": (
        rf" +config +{FLAGS}"
        rf"(?:http-basic\.\S{{1,100}} +{WORD}|git\w+-(?:oauth|token)\.\S{{1,100}} +)"
    ),
    "bundle": rf" +config +(?:set +)?{FLAGS}[\w-]{{1,50}}\.[\w.-]{{1,100}} +[\w.@-]{{1,100}}:",
    "cargo": r" +login +",
    "rabbitmqctl": rf" +(?:add_user|change_password|authenticate_user) +{WORD}",
    "mysqladmin": r"[^\n;|&]{0,200}? password +",
    "redis-cli": r"[^\n;|&]{0,200}? (?:AUTH|auth) +(?:default +)?",
    "wpa_passphrase": rf" +{WORD}",
    "nmcli": r"[^\n;|&]{0,200}? password +",
    "mc": rf" +alias +set +(?:{WORD}){{3}}",
    "ngrok": r" +(?:config +add-)?authtoken +",
    "secret": r" +(?:set|put|add) +(?!-)[\w.-]{1,100}[ =](?![-<])",
    "secrets": r" +(?:set|put|add) +(?!-)[\w.-]{1,100}[ =](?![-<])",
    "poetry": rf" +config +(?:http-basic\.\S{{1,100}} +{WORD}|pypi-token\.\S{{1,100}} +)",
}
REST_OF_COMMAND = r"""(?:\\\n|"[^"\n]{0,500}"|'[^'\n]{0,500}'|[^\n;|&])*"""
# With one of these for a password, it is the user's name that is the secret.
PLACEHOLDERS = ("", "x", "X", "x-oauth-basic", "api_token", "unused")


def find(text: str, words: set[str]) -> list[Span]:
    found = _after_options(text, words, SECRET_OPTIONS)
    for word in words & FIXED_PLACES.keys():
        for before in pattern(rf"(?<![\w-]){word}{FIXED_PLACES[word]}").finditer(text):
            found.append(values.value_at(text, before.end()))
    found = [span for span in found if _is_secret(text, span)]
    for login in _after_options(text, words, LOGIN_OPTIONS):
        found += in_login(text, login)
    return found


def in_login(text: str, span: Span) -> list[Span]:
    """The secret parts of `user:password`."""
    start, end = span
    colon = pattern("[:%,]" if ":" not in text[start:end] else ":").search(text, start, end)
    if not colon and text[end : end + 2] in ('":', "':"):
        password_span = values.value_at(text, end + 2)
        return [] if values.is_reference(text, password_span) else [password_span]
    if not colon:
        return []
    return _around_colon(text, start, colon.start(), end)


def _around_colon(text: str, start: int, colon: int, end: int) -> list[Span]:
    user, password = text[start:colon], text[colon + 1 : end]
    found = [(colon + 1, end)]
    if password in PLACEHOLDERS or (len(user) >= 20 and "@" not in user and not user.islower()):
        found.append((start, colon))
    return [part for part in found if not values.is_reference(text, part)]


def _after_options(text: str, words: set[str], table: dict[str, str]) -> list[Span]:
    found = []
    for programs, listed in table.items():
        if words.isdisjoint(programs.split()):
            continue
        if options := [option for option in listed.split() if _may_be_among(option, words)]:
            found += _values_of(text, programs.replace(" ", "|"), options)
    return found


def _may_be_among(option: str, words: set[str]) -> bool:
    """A short option can have its value joined to it, or be the last of a bundle."""
    if option.startswith("--"):
        return option in words
    short = (word for word in words if word.startswith("-") and not word.startswith("--"))
    return any(word.startswith(option) or word.endswith(option[1]) for word in short)


def _values_of(text: str, programs: str, options: list[str]) -> list[Span]:
    spellings = [f"{option}[ =]+" for option in options if option.startswith("--")]
    if letters := "".join(option[1] for option in options if not option.startswith("--")):
        spellings += [f"-[A-Za-z]{{1,5}}[{letters}] +", f"-[{letters}](?: +|=)?"]
    option = pattern(rf"(?<=\s)(?:{'|'.join(spellings)})")
    found = []
    for command in pattern(rf"(?<![\w-])(?:{programs})(?![\w-]){REST_OF_COMMAND}").finditer(text):
        position = command.start()
        while before := option.search(text, position, command.end()):
            found.append(values.value_at(text, before.end()))
            position = before.end() if text.startswith("-", before.end()) else found[-1][1]
    return found


def _is_secret(text: str, span: Span) -> bool:
    value = text[span[0] : span[1]]
    is_option = value.startswith("-") and text[span[0] - 1] == " "
    is_port_map = ":" in value and value.replace(":", "").isdigit()
    is_other = is_option or is_port_map or values.is_file_name(value)
    return not is_other and not values.is_reference(text, span)
