"""Tells a secret by what a file holds. It is on the path of every read, so it needs no `re`."""

import os
import stat

from bellhop.base.hints import Iterator

HEAD_BYTES = 64 * 1024
LINE_LIMIT = 300
# A setting holds a secret if its name ends with one of these.
SECRET_NAMES = """
    password passwd passphrase pass pwd pw secret token key key-data key_base auth credential
""".split()
# What follows one of these is a secret, if it looks random. They are from headers and from
# files such as .netrc.
SECRET_LEADS = ("Bearer ", "Basic ", "Cookie: ", "password ", "requirepass ")
# What a service's tokens start with.
TOKEN_STARTS = """
    ghp_ gho_ ghu_ ghs_ github_pat_ glpat- xoxb- xoxp- sk-ant- sk-proj- sk_live_ rk_live_ npm_
    pypi- AKIA ya29. sk-or- sk-svcacct- gsk_ xapp- hvs. dop_v1_ shpat_ whsec_ dckr_pat_
    AGE-SECRET-KEY- hooks.slack.com/services/ discord.com/api/webhooks/
""".split()
# What the tokens of a design system start with.
DESIGN_WORDS = tuple("# color primary secondary accent brand spac font size radius".split())
# Values of these are published on purpose, or are names of other things.
PUBLIC_NAMES = ("public", "publishable", "cache", "site", "sort", "search", "gpg", "signing")
# In a file of any name, most keys and tokens are only ids. A key counts if its name has one of the
# first or is written as a variable's, and a token unless it has one of the second.
SECRET_KEYS = "api secret private access auth client license master encrypt account app".split()
PLAIN_TOKENS = "page next continu cursor sync csrf xsrf idempot request cancel".split()
# These mix letters and digits, as passwords do.
TECHNICAL_WORDS = ("b64enc", "b64dec", "base64", "oauth2", "sha256", "sha512", "ed25519")
# The last is from the sample web token that most documents copy.
PLACEHOLDERS = """
    example changeme change-me change_me your xxx placeholder redacted dummy fake sample todo test
    123456 abcdef sflkxwrjsmekk
""".split()
NO_VALUES = set("true false null none nil yes no string required optional write read".split())
TOKEN_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/=."
VALUE_ENDS = str.maketrans(dict.fromkeys("\"'`,;}\\<\r", "\n"))
PUNCTUATION = str.maketrans(dict.fromkeys("\"'`,;:=[]{}()", " "))


def head(path: str, limit: int = HEAD_BYTES) -> str | None:
    """The start of a file. None if it cannot be read, or is no plain file."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return None  # Reading a pipe would never end.
        with open(path, "rb") as file:
            data = file.read(limit)
    except (OSError, ValueError):
        return None
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", errors="replace")
    return data.decode(errors="replace")


def holds_secret(text: str) -> bool:
    """Whether text has what is plainly a credential. This is the test for a file of any name."""
    shapes = (has_private_key, _has_cookies, has_token, has_login, _has_bearer, _is_cluster_secret)
    if any(has_shape(text) for has_shape in shapes):
        return True
    return any(
        _names_credential(name) and is_random(value.partition(" ")[0])
        for name, value in _named_secrets(text)
    )


def may_hold_secret(text: str) -> bool:
    """The test for a file with a doubtful name, where a weak password counts too."""
    if "\0" in text or holds_secret(text):
        return True
    words = text.split()
    if (
        len(words) == 1
        and not words[0].startswith(("{", "[", "#"))
        and "=" not in text.strip("=\n")
    ):
        return True  # Nothing but the secret itself.
    return any(_is_password(name.lower(), value) for name, value in _named_secrets(text))


def may_hold_unnamed_secret(text: str) -> bool:
    """The test for a file such as secrets.yaml, whose settings may be called anything."""
    if "-----BEGIN " in text:
        return "PRIVATE KEY" in text or "SECRET" in text
    words = text.translate(PUNCTUATION).split()
    return may_hold_secret(text) or any(_mixes_letters_and_digits(word) for word in words)


def has_random_word(text: str) -> bool:
    """The test for a file such as keys.json, in which each key is under its service's name."""
    return any(map(is_random, text.translate(PUNCTUATION).split()))


def has_token(text: str) -> bool:
    """Whether text has a token of a well-known service."""
    if any(_is_hugging_face_token(_token_at(text, at)) for at in _positions(text, "hf_")):
        return True
    for start in TOKEN_STARTS:
        for index in _positions(text, start):
            token = _token_at(text, index)
            before = text[max(index - 1, 0) : index]
            is_inside_word = before.isalnum() or before in ("/", "+")
            if is_random(token) and (start.endswith("/") or not is_inside_word):
                return True
    return False


def _is_hugging_face_token(token: str) -> bool:
    """It may have no digit, and the names of models start the same way."""
    rest = token.removeprefix("hf_")
    return len(rest) >= 24 and rest.isalnum() and sum(map(str.isupper, rest)) > 5


def _token_at(text: str, index: int) -> str:
    rest = text[index : index + LINE_LIMIT]
    return rest[: len(rest) - len(rest.lstrip(TOKEN_CHARACTERS))]


def has_login(text: str) -> bool:
    """Whether text has a URL with a real password or token in it."""
    return any(is_random(login.rpartition(":")[2], shortest=10) for login in _logins(text))


def has_any_login(text: str) -> bool:
    """Whether text has a URL with a password, however weak. A user's name alone is none."""
    for login in _logins(text):
        password = login.partition(":")[2]
        if is_random(login) or (password and not _is_reference(password)):
            return True
    return False


def _logins(text: str) -> Iterator[str]:
    """What comes before the @ in each URL that has one."""
    for index in _positions(text, "://"):
        authority = text[index + 3 : index + LINE_LIMIT].partition("/")[0].partition("\n")[0]
        login = authority.partition(" ")[0].rpartition("@")[0]
        if login:
            yield login


def is_random(value: str, shortest: int = 16) -> bool:
    """Whether a value looks as if a machine drew it."""
    if len(value) < shortest or " " in value or _is_reference(value) or "://" in value:
        return False
    if any(word in value.lower() for word in PLACEHOLDERS):
        return False
    pieces = value.replace("-", ".").replace("_", ".").replace("/", ".").split(".")
    return _has_scattered_digits(value) and max(map(len, pieces)) >= min(shortest, 12)


def _has_scattered_digits(value: str) -> bool:
    """In `release-2024-linux`, the digits come in one run. In a token they are scattered."""
    kinds = "".join("0" if char.isdigit() else "a" for char in value if char.isalnum())
    return kinds.count("a0") + kinds.count("0a") >= 3


def _named_secrets(text: str) -> Iterator[tuple[str, str]]:
    """Each setting whose name suggests a secret: its name and its value."""
    lowered = text.encode("ascii", "replace").decode().lower()  # This keeps every position.
    for ending in SECRET_NAMES:
        for index in _positions(lowered, ending):
            end = index + len(ending)
            before = text[max(index - 30, 0) : end]
            rest = _from_equals_sign(before, text[end : end + LINE_LIMIT])
            if rest.startswith((":", "=", ">")):
                value = rest.lstrip(":=> \t").lstrip("\"'").translate(VALUE_ENDS).partition("\n")[0]
                name = before.translate(PUNCTUATION).split()[-1]
                if not _is_public(name.lower()):
                    yield name, value.partition(" #")[0].strip()


def _from_equals_sign(before: str, rest: str) -> str:
    """What follows a name, without a type, or the `value` of a pair of fields, in between."""
    if "define(" in before and rest[1:2] == ",":  # A constant in PHP.
        return "=" + rest[2:]
    if rest.startswith("</key>"):  # A property list.
        return rest.removeprefix("</key>").lstrip().removeprefix("<string")
    field = rest.lstrip("\"' \t\r\n:{,")
    if field.startswith(("value:", 'value"', "value=")):
        rest = field.removeprefix("value")
    return rest.removeprefix(": str ").lstrip("\"'] \t")


def _is_public(name: str) -> bool:
    """A signing key may be public, but its password is not."""
    return name.endswith(("key", "token")) and any(word in name for word in PUBLIC_NAMES)


def _names_credential(spelling: str) -> bool:
    name = spelling.lower()
    if name.endswith("key") and not spelling.endswith("_KEY"):
        return any(word in name for word in SECRET_KEYS)
    return not (name.endswith(("key", "token")) and any(word in name for word in PLAIN_TOKENS))


def _is_password(name: str, value: str) -> bool:
    """A translation has `"password": "Password"`, and a vault has `"password": "hunter2"`."""
    if not value or " " in value or _is_reference(value) or value.lower() in NO_VALUES:
        return False
    if name.endswith("token") and value.lower().startswith(DESIGN_WORDS):
        return is_random(value)
    if name == "key":
        return _mixes_letters_and_digits(value)
    return not _is_label(name, value)


def _is_label(name: str, value: str) -> bool:
    label = value.rstrip(".:?!…").replace("-", "")
    return label.isalpha() and (label.istitle() or not label.isascii() or label.lower() in name)


def _is_reference(value: str) -> bool:
    """Whether a value only says where the secret is."""
    starts = ("$", "{", "[", "%", "!", "<", "*", "|", "ENC[", "op://", "process.env", "os.", "var.")
    return value.startswith(starts) or "(" in value or "${" in value


def _mixes_letters_and_digits(word: str) -> bool:
    """`hunter2` does, and `eu-west-1` does not."""
    if word.lower().startswith(TECHNICAL_WORDS) and not is_random(word):
        return False
    pieces = word.strip("!").replace("_", "-").split("-")
    long = [piece for piece in pieces if len(piece) >= 6 and piece.isalnum()]
    return is_random(word) or any(not (piece.isalpha() or piece.isdecimal()) for piece in long)


def has_private_key(text: str) -> bool:
    """The header alone, as in a program that checks for it, is no key."""
    for header in ("PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"):
        for index in _positions(text, header):
            body = text[index + len(header) : index + LINE_LIMIT]
            if "-----BEGIN" in text[max(index - 30, 0) : index] and _starts_key(body):
                return True
    return False


def _starts_key(body: str) -> bool:
    first = body.replace("\\n", " ").split()[:1]
    return bool(first) and first[0][:4].isalnum()


def _has_bearer(text: str) -> bool:
    """A token in a header, a JSON web token, or a password as .netrc has it."""
    starts = [at + len(lead) for lead in SECRET_LEADS for at in _positions(text, lead)]
    found = [_token_at(text, start) for start in starts]
    web_tokens = [_token_at(text, at) for at in _positions(text, ".eyJ")]
    found += [token.rpartition(".")[2] for token in web_tokens if token.count(".") == 2]
    return any(map(is_random, found))


def _is_cluster_secret(text: str) -> bool:
    """A Kubernetes Secret with values in it, whatever they are called."""
    if "kind: Secret\n" not in text or "\nsops:" in text:
        return False
    documents = [part for part in text.split("\n---") if "\nkind: Secret\n" in "\n" + part]
    values = [
        part.replace("\nstringData:", "\ndata:").partition("\ndata:")[2] for part in documents
    ]
    return any(map(is_random, " ".join(values).split()))


def _has_cookies(text: str) -> bool:
    """A cookie jar of curl's, or a browser's saved session."""
    if text.startswith(("# Netscape HTTP Cookie File", "# HTTP Cookie File")):
        return "\t" in text
    if '"cookies"' not in text and '"httpOnly"' not in text:
        return False
    values = (
        text[index + 7 : index + LINE_LIMIT].split('"') for index in _positions(text, '"value"')
    )
    return any(is_random(parts[1]) for parts in values if len(parts) > 1)


def _positions(text: str, word: str) -> Iterator[int]:
    index = text.find(word)
    while index >= 0:
        yield index
        index = text.find(word, index + len(word))
