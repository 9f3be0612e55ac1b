"""Finds secrets by the name that they are given: `API_KEY=…`, `"password": …`, `--token …`."""

from itertools import pairwise

from bellhop.base.secrets import values
from bellhop.base.secrets.values import LETTERS, Span, pattern

NO, MAYBE, SURE = 0, 1, 2  # Under a MAYBE name, only what looks like a secret is masked.

# A word with one of these endings names a secret.
ENDINGS = tuple(
    """
    password passwd passphrase passcode secret token credential credentials authorization cookie
    apikey accesskey secretkey privatekey authkey masterkey storepass keypass sshpass requirepass
    dbpass masterauth mnemonic sessionid sessid
    """.split()
)
WORDS = ("pass", "passin", "passout", "pw", "jwt", "psk", "creds", "bearer", "otp", "totp")
# These name a secret only at the end of a variable in capitals, such as ADMINPW.
VARIABLE_ENDINGS = ("pass", "pw", "secretid", "sessionid", "accesscode", "seedphrase")
# These name a secret after another word, as in GITHUB_PAT. Alone, they have other meanings too.
LAST_WORDS = ("key", "pat", "pwd", "pin", "auth", "dsn", "salt", "signature", "sig", "webhook")
DOUBTFUL_WORDS = ("keys", "tokens", "secrets", "passwords", "session", "sid", "license", "hmac")
# A name that ends in one of these is about a secret, and does not hold one.
ABOUT = tuple(
    """
    file path dir name type length len size count limit stdin env var ttl expiry timeout endpoint
    url uri helper store enabled required policy format field header arn ref error id
    """.split()
)
OTHER_KEYS = ("sort", "primary", "foreign", "public", "pub", "cache", "partition", "hash", "host")
OTHER_NAMES = ("PWD", "OLD_PWD", "proxy_pass", "fastcgi_pass", "uwsgi_pass")
FLAGS = ("no", "with", "ask", "use", "show", "skip", "get", "set", "print", "has", "is")
SIGNS = (*ENDINGS, *WORDS, *LAST_WORDS, *DOUBTFUL_WORDS, "_code", "_phrase")
NAME_LIMIT = 100
NOT_VALUES = ("", *"true false null none nil yes no str string | > { [ ( .".split())

NAME = r"[A-Za-z\d_.-]+"
# What can stand between a name and its value: its closing quote, a type, and a sign.
ASSIGNMENT = (
    r"""(?:\\?["']\]?)?[ \t]{0,80}"""
    r"""(?:(?::[ ]?|(?<=[ ]))&?(?:str|string|String|SecretStr|Final)[ ]?(?==))?"""
    r"""(?P<sign>=>|[:?+]=|:-|={1,3}|:(?!:))[ \t]{0,80}"""
    r"""(?:\n[ \t]{0,80}(?=")|[|>]-?\n[ \t]{1,80})?"""  # The value can be on the next line.
)
TAG_END = r""">|["'] +value=|["']>|["']?,?\s{1,40}["']?value["']?: ?"""
NOTHING = "(?!)"
CALL = r"""\((?=\\?["'])"""
ARGUMENT = r"""\\?["'], ?(?=\\?["'])"""
SPACE = r"""["']?(?:[ \t]|\\\n)+(?![-<>|&;#])"""
SETTERS = "set SET setx setenv config ENV define login machine".split()
SETTER = rf"\b(?:{'|'.join(SETTERS)})(?: +[^\s;|&]+){{0,3}} +[^\s;|&]*\Z"
BEFORE_A_VALUE = (*"=:?+(,&", "str", "String", "SecretStr", "Final")
PROSE_LIMIT = 3000
SCHEME = r"(?i)(?:bearer|basic|token|bot|apikey|api-key|key|ssws|negotiate|jwt|oauth) +"
# Code that fetches a value, such as `getpass()` or `os.environ["TOKEN"]`.
CODE = (
    r"""[\w.]+(?:\(\)|\(\w*\)\Z|[(\[]["'])|(?:self|this|process|os|config|settings|var)\.[\w.]+\Z"""
)
# In source code, after a sign and a space: a call, an index, a type, or a bracket that ends a line.
EXPRESSION = (
    r"(?m)(?<=[=:] )(?:lambda\b|[(\[]$"
    r"""|[a-z_][a-z_.]*(?:[(\[]$|[(\[][A-Za-z_:*][^\n"']{0,200}?[)\]](?![^\s,.:)\]}])))"""
)
# A quoted text that is one setting and no more, so that its value can have spaces.
WHOLE_SETTING = r"""(?:echo|printf|export|-[eHdF]|--[a-z-]+)[ =]["']\Z"""
NEXT_SETTING = r"[ &;]+[\w.-]+="


def weigh(name: str) -> int:
    """How sure it is that `name` names a secret."""
    lowered = name.lower()
    if len(name) > NAME_LIMIT or not any(sign in lowered for sign in SIGNS):
        return NO
    words = _split(name)
    if name.isupper() and "".join(words).endswith(VARIABLE_ENDINGS) and "BYPASS" not in name:
        return SURE
    if _is_about_something_else(name, words):
        return NO
    return _weigh_words(name, words)


def find(text: str, words: set[str]) -> list[Span]:
    weights = {word: weight for word in words if (weight := weigh(word))}
    if all(_is_only_in_prose(word, text) for word in weights):
        return []
    found: list[Span] = []
    read_to = 0
    for name in pattern(NAME).finditer(text):
        if name[0] not in weights or name.start() < read_to:
            continue
        start, end = _value_after(text, name.start(), name.end())
        if _is_secret(text, (start, end), weights[name[0]]):
            found.append((start, end))
        # Reading every name inside a long value to the same end would take quadratic time.
        read_to = end - NAME_LIMIT
    return found


def _is_only_in_prose(name: str, text: str) -> bool:
    """Whether a name is given no value, as in "Rotate the token". Telling so needs no pattern."""
    if text == name:  # Such as the log's verdict "pass".
        return True
    if len(text) > PROSE_LIMIT or not name.isalpha():
        return False
    pieces = text.split(name)
    for before, after in pairwise(pieces):
        follows_a_word = before[-1:] == " " and before[-2:-1].isalpha()
        if not follows_a_word or after.lstrip("\\\"'] \t").startswith(BEFORE_A_VALUE):
            return False
    return not any(f"{setter} " in text for setter in SETTERS)


def _split(name: str) -> list[str]:
    """The words of `STRIPE_API_KEY2` or `stripeApiKey`, in small letters."""
    spaced = []
    for before, char in zip(" " + name, name, strict=False):
        if before.islower() and char.isupper():
            spaced.append(" ")
        spaced.append(char if char in LETTERS else " ")
    return "".join(spaced).lower().split()


def _is_about_something_else(name: str, words: list[str]) -> bool:
    is_file = name.endswith(values.FILE_ENDINGS) and not name.endswith(".key")
    return is_file or name in OTHER_NAMES or not words or words[-1] in ABOUT


def _weigh_words(name: str, words: list[str]) -> int:
    if any(word in WORDS or word.endswith(ENDINGS) for word in words):
        return SURE
    if "key" in words[1:]:
        return NO if words[words.index("key", 1) - 1] in OTHER_KEYS else SURE
    if words[-1] in DOUBTFUL_WORDS:
        return MAYBE
    if words[-1] not in LAST_WORDS:
        return NO
    return SURE if _is_qualified(name, words) else MAYBE


def _is_qualified(name: str, words: list[str]) -> bool:
    """`Pwd` is a password in a connection string, and `_auth` in npm's config."""
    return len(words) > 1 or name.isupper() or name.lower() in ("pwd", "_auth")


def _value_after(text: str, start: int, end: int) -> Span:
    """The value of the name that stands between `start` and `end`."""
    name, before = text[start:end], values.line_before(text, start)[-NAME_LIMIT:]
    if _is_field(before) and (between := pattern(TAG_END).match(text, end)):
        return _element_at(text, between.end())
    if between := pattern(ASSIGNMENT).match(text, end):
        return _assigned_value(text, name, before, between["sign"], between.end())
    if between := pattern(_before_argument(text, name, before, end)).match(text, end):
        return _word_at(text, between.end())
    return end, end


def _before_argument(text: str, name: str, before: str, end: int) -> str:
    """The pattern of what stands between this name and a value that has no sign before it."""
    if name.rpartition(".")[2].startswith(("set", "with")):
        return CALL  # setPassword("…")
    if before.endswith(("('", '("', '(\\"')):
        return ARGUMENT  # define("PASSWORD", "…")
    if _takes_next_word(text, name, before, end):
        return f"{SPACE}|{ARGUMENT}"
    return NOTHING


def _is_field(before: str) -> bool:
    """Whether a name follows that is an XML element's, or is given apart from its value."""
    return bool(pattern(r"""(?:<(?:\w+:)?|\b(?:name|key)["']?(?:=|: ?)["']?)\Z""").search(before))


def _element_at(text: str, position: int) -> Span:
    if text[position - 1] != ">":
        return values.value_at(text, position)
    content = pattern(r"[^<\n]*(?=</)").match(text, position, position + values.LINE_WINDOW)
    return content.span() if content else (position, position)


def _assigned_value(text: str, name: str, before: str, sign: str, position: int) -> Span:
    if name.isupper() and text.endswith(f"{name}= ", 0, position):
        return position, position  # `TOKEN= make` sets it to nothing.
    if name == "PASS" and sign == ":":
        return position, position  # A line of a test's report.
    if pattern(SCHEME).match(text, values.value_at(text, position)[0]):
        return _word_at(text, position)
    if _fills_its_line(name, before, text[position - 1]):
        return values.rest_at(text, position)
    if pattern(WHOLE_SETTING).search(before):
        start, end = values.rest_at(text, position)
        following = pattern(NEXT_SETTING).search(text, start, min(end, start + NAME_LIMIT))
        return start, following.start() if following else end
    return values.value_at(text, position)


def _fills_its_line(name: str, before: str, last: str) -> bool:
    """Whether this is a header, or a line of a file such as `password: my dog`."""
    if last not in " \t":
        return False
    return not before.strip(" \t-") or name.lower().endswith(("authorization", "cookie"))


def _takes_next_word(text: str, name: str, before: str, end: int) -> bool:
    """Whether this is an option, a name after a word such as `set`, or a line of a file."""
    if _split(name)[0] in FLAGS:
        return False
    if name.startswith("-") or pattern(SETTER).search(before):
        return True
    return not before.strip() and bool(pattern(r"[ \t]+\S+[ \t]*\n").match(text, end))


def _word_at(text: str, position: int) -> Span:
    """One value, after any word such as `Bearer`."""
    start, end = values.value_at(text, position)
    if not (scheme := pattern(SCHEME).match(text, start)):
        return start, end
    return (scheme.end(), end) if scheme.end() < end else values.value_at(text, scheme.end())


def _is_secret(text: str, span: Span, weight: int) -> bool:
    start, end = span
    value = text[start:end]
    is_quoted = text[start - 1 : start] in ("'", '"')
    if value.lower() in NOT_VALUES or values.is_reference(text, span) or values.is_file_name(value):
        return False
    if not is_quoted and pattern(CODE).match(text, start, min(end + 1, start + NAME_LIMIT)):
        return False
    if not is_quoted and pattern(EXPRESSION).match(text, start):
        return False
    return weight == SURE or _could_be_password(value)


def _could_be_password(value: str) -> bool:
    """Whether `value` is more than a short word, a link or a piece of code."""
    first = value.strip().partition(" ")[0]
    is_plain_word = first.islower() and not first.strip(LETTERS + "_") and len(first) < 14
    is_other = first.startswith((".", "{", "<", "http:", "https:")) or "(" in first
    is_other = is_other or bool(pattern(r"[\w.]+\)[:\[,]").match(first))  # sorted(a, key=len):
    return len(first) >= 6 and not is_plain_word and not is_other
