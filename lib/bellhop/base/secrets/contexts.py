"""Finds secrets by what stands around them: in a URL, an SQL statement, a key file or a pipe."""

from bellhop.base.secrets import options, values
from bellhop.base.secrets.values import Span, pattern

SQL_TEXT = r"""(?:\\?["']|'\\''|'"'"')((?:[^\n'"\\]|\\[^\n'"]|''|["'](?=\w))+)"""
PRINTED = r"""(?:"([^"\n]{1,4000})"|'([^'\n]{1,4000})'|([^\s"'|;&<>]{1,4000}))"""
PRINTER = r"""(?:echo|printf)(?: +-[neE]+| +["']?%s(?:\\n)?["']?)? +"""
READER = (
    r"(?:-stdin|with-token|with-api-key|\blogin\b|\bsecrets?\b|passw|passphrase|\bsudo +-\w*S"
    r"|\benv +add\b|\bkinit\b|\bcryptsetup\b|\bpass +insert\b)"
)
READER_SIGNS = (
    *("-stdin", "with-token", "with-api-key", "login", "secret", "passw", "passphrase", "sudo -"),
    *("env add", "kinit", "cryptsetup", "pass insert"),
)
PRINTED_WORD = r"""["']?([^\s"'|;&<>=]{6,4000}={0,2})["']?"""
FILE_SIGNS = ("token", "secret", "password", "key")
SECRET_FILE = r"(?:token|secret|password|[._-]key)(?:\.txt)?"
# Each row has signs, of which one must be in the text in small letters, then one more that must be
# there too, and a pattern. The last group that matches is the secret.
CONTEXTS = (
    (
        ("private key",),
        "-----",
        r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(.*?(?:-----END[A-Z ]*-----|\Z))",
    ),
    (("bearer ",), "", r"(?i)\bbearer +(?!tokens?\b|auth)([\w.~+/=!@#%^*-]{8,})"),
    (
        ("hooks.", "/webhook", "api.telegram.org"),
        "/",
        r"(?:hooks\.(?:slack|zapier)\.com/|/api/webhooks/|\.office\.com/webhook\w*/"
        r"|api\.telegram\.org/bot)([\w/:@.-]+)",
    ),
    (
        ("key=", "sig=", "code=", "auth=", "appid="),
        "?",
        r"[?&](?:key|sig|code|auth|appid)=([^\s&\"'$]{6,})",
    ),
    (
        ("identified ", "password ", "password("),
        "",
        r"(?i)\b(?:identified +(?:with +\w+ +)?by +(?:password +)?|password[ (]+"
        rf"(?:for +\S{{1,100}} *= *)?){SQL_TEXT}",
    ),
    (("identified by ",), "", r"(?i)\bidentified by ([^\s'\"\\;]+)"),
    (("pgpass",), ":", r"(?<![\w.*-])[\w.*-]{1,100}:(?:\d{1,5}|\*):[\w*-]+:[\w.*-]+:([^\s'\"]+)"),
    (
        ("auth=(", "auth(", "login("),
        ",",
        r"""(?i)(?:auth=?|login)\(\\?["'][^"'\n]{0,100}["'], *\\?["']([^"'\n]+)""",
    ),
    (("sqlplus ",), "/", r"sqlplus +(?:-\w+ +)?\w{1,100}/([^\s@]+)"),
    (READER_SIGNS, "|", rf"{PRINTER}{PRINTED} *\|[^\n;|&]{{0,200}}?{READER}"),
    (READER_SIGNS, "<<<", rf"<<< *{PRINTED} *\|[^\n;|&]{{0,200}}?{READER}"),
    (FILE_SIGNS, "> ", rf"{PRINTER}{PRINTED_WORD} *> *\S{{0,200}}(?i:{SECRET_FILE})(?!\S)"),
    (("=%s",), "printf", rf"(?i:{'|'.join(FILE_SIGNS)})=%s(?:\\n)?[\"'] +{PRINTED}"),
    (READER_SIGNS, "<<<", rf"{READER}[^\n;|&<]{{0,200}}<<< *{PRINTED}"),
    (READER_SIGNS, "<<", rf"{READER}[^\n;|&<]{{0,200}}<<-? *['\"]?\w+['\"]?\n([^\s=:]+)\n\w+$"),
    (("base64",), ":", rf"""{PRINTER}["']?[\w.@-]{{1,100}}:([^\s"'|]{{1,200}})["']? *\| *base64"""),
)
URL_LOGIN = (
    r"""(?<=://)[^\s/:@"']{0,200}(?::[^\s"']{0,500}?)?(?=@[\w.\[${}-]*(?![^\s/"'?]{0,500}@))"""
)


def find(text: str) -> list[Span]:
    found = [span for span in _in_contexts(text) if not values.is_reference(text, span)]
    if "://" in text and "@" in text:
        for login in pattern(URL_LOGIN).finditer(text):
            found += _in_url(text, login.span())
    return found


def _in_contexts(text: str) -> list[Span]:
    lowered, found = text.lower(), []
    for signs, required, source in CONTEXTS:
        if required in text and any(sign in lowered for sign in signs):
            found += [match.span(match.lastindex or 0) for match in pattern(source).finditer(text)]
    return found


def _in_url(text: str, span: Span) -> list[Span]:
    """The secret in what stands before a URL's `@`."""
    start, end = span
    user, colon, password = text[start:end].partition(":")
    if "/" in password and password.partition("/")[0].isdigit():
        return []  # That was a port, and the `@` is in the path.
    if colon:
        return options.in_login(text, span)
    is_web = text.endswith(("http://", "https://"), 0, start)
    return [span] if is_web and user != "git" and not values.is_reference(text, span) else []
