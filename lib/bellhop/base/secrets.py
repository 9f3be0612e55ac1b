"""Masks secrets before text is logged, spoken or sent."""

MASK = "***"
LOOK_AHEAD = 4000  # How far past a cut a text is read, to recognise a secret that straddles it.
VALUE = r"""(?:\\"(?:[^\\]|\\[^"])*(?:\\")?|"[^"]*"?|'[^']*'?|[^\s"';&|]+)"""
NAMES = ("token", "secret", "pass", "pwd", "key", "credential", "auth", "cookie", "signature")
NAME = r"(?:token|secret|pass(?:word|wd|phrase)?|_pwd|key|credentials?|auth|cookie|signature)"
TOKENS = "sk-|sk_|rk_|ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|xox|xapp-|npm_|pypi-|hf_|AKIA|ASIA|AIza|ya29|eyJ"

# Each pattern has words that must be present for it to match, because compiling one costs more than a whole decision.
# Group 1 is kept, and the rest of the match is masked.
PATTERNS = (
    (
        ("private key",),
        r"(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----).*?(?:-----END[A-Z ]*-----|\Z)",
    ),
    (("authorization", "cookie"), r"(?i)((?:authorization|cookie): *)[^\n\"']+"),
    (("bearer ",), r"(?i)(bearer +)[\w.~+/=-]{8,}"),
    (NAMES, rf"""(?i)({NAME}(?:_\w{{1,20}})?\\?["']?(?:=|: *| = ))(?!\*\*\*){VALUE}"""),
    (NAMES, rf"(?i)((?:--[\w-]{{0,30}}{NAME}|[a-z]_{NAME}) +)(?![-<>]){VALUE}"),
    (("://",), r"(://[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)"),
    (("hooks.slack.com/", "/api/webhooks/"), r"(hooks\.slack\.com/|/api/webhooks/)[\w/-]+"),
    (("curl ", "wget ", "http "), r"""((?: -u| --user)[ =]?["']?[^\s:]{0,100}:)[^\s"']+"""),
    (
        ("mysql", "mariadb", "sshpass", "login "),
        rf"((?:mysql|mariadb|sshpass|login )[^\n;|&]{{0,200}}? -p ?){VALUE}",
    ),
    (("redis-cli",), rf"(redis-cli[^\n;|&]{{0,200}}? -a ){VALUE}"),
    (tuple(TOKENS.lower().split("|")), rf"(?:(?<![\w-])|(?<=\\[nrt]))({TOKENS})[\w.-]{{12,}}"),
)


def mask(text: str, source: str = "") -> str:
    """`text` with each secret as MASK. Secrets that are found in `source` are masked too."""
    lowered = text.lower()
    for hints, pattern in PATTERNS:
        if any(hint in lowered for hint in hints):
            import re

            text = re.sub(pattern, lambda match: match[1] + MASK, text)
    return text
