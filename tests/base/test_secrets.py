"""Masking, over the ways in which people type a secret. `@@` stands for the secret."""

import base64
import random
import string
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from bellhop.base import secrets


def read_rows(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [line.replace("⏎", "\n") for line in lines if line and not line.startswith("# ")]


FORMS = read_rows("secret_forms.txt")
HUMAN = [
    "hunter2",
    "Summer2027!",
    "correct-horse-battery",
    "swordfish",
    "p4ss.w0rd_X",
    "Tr0ub4dor#3",
]
ALPHABETS = [string.ascii_letters + string.digits, "0123456789abcdef", string.ascii_lowercase]


def random_text(rng, alphabet=ALPHABETS[0], shortest=16):
    return "".join(rng.choices(alphabet, k=rng.randint(shortest, 60)))


def is_hidden(secret, masked):
    return secret[:6] not in masked and secret[-6:] not in masked


def test_no_secret_survives_in_any_form():
    rng = random.Random(1)
    leaks = []
    for form in FORMS:
        for secret in [*HUMAN, *(random_text(rng, alphabet) for alphabet in ALPHABETS)]:
            for around in ("{}", "cd src && {}\nls"):
                masked = secrets.mask(around.format(form.replace("@@", secret)))
                if not is_hidden(secret, masked) or not masked.startswith(around.partition("{")[0]):
                    leaks.append(masked)
    assert leaks == []


@pytest.mark.parametrize("secret", ["my dog Rex9", "a&b;c|d<e>f", "$ecret(12)", "pä$$wörd`x"])
@pytest.mark.parametrize(
    "form",
    [
        "export DB_PASSWORD='@@'",
        "mysql -p'@@' db",
        "curl -u 'me:@@' x",
        """curl -d '{"password": "@@"}' x""",
        "echo 'DB_PASSWORD=@@' >> .env",
        "cat > c.yml <<EOF\n  password: @@\nEOF",
        "echo '@@' | docker login --password-stdin",
    ],
)
def test_a_quoted_secret_may_hold_anything(form, secret):
    assert secrets.mask(form.replace("@@", secret)) == form.replace("@@", secrets.MASK)


@pytest.mark.parametrize(
    "prefix", ["ghp_", "github_pat_11", "sk-ant-", "sk_live_", "AKIA", "xoxb-", "whsec_", "eyJ"]
)
def test_a_token_is_known_by_its_prefix(prefix):
    rng = random.Random(prefix)
    for alphabet in ALPHABETS:
        secret = random_text(rng, alphabet)
        assert is_hidden(secret, secrets.mask(f"frob {prefix}{secret} x"))
        assert is_hidden(secret, secrets.mask(rf'{{"text": "one\n{prefix}{secret}"}}'))


@pytest.mark.parametrize("form", ["frob {} x", "X={} make", "curl https://example.com/{}/ping"])
def test_nearly_every_random_word_is_known_by_its_shape(form):
    rng = random.Random(form)
    words = [random_text(rng, shortest=24) for _ in range(300)]
    words += [base64.urlsafe_b64encode(rng.randbytes(30)).decode() for _ in range(200)]
    assert sum(word in secrets.mask(form.format(word)) for word in words) <= 5


def test_ordinary_commands_stay_readable():
    assert [row for row in read_rows("not_secrets.txt") if secrets.mask(row) != row] == []


def test_commit_ids_uuids_and_file_names_stay_readable():
    rng = random.Random(2)
    for _ in range(200):
        commit, unique = rng.randbytes(20).hex(), uuid.UUID(int=rng.getrandbits(128))
        command = (
            f"git show {commit} {commit[:9]}..{commit[9:18]} v1.2-3-g{commit}; "
            f"cat /tmp/Run-{unique}/out {str(unique).upper()} dist/{random_text(rng)}.js"
        )
        assert secrets.mask(command) == command


@pytest.mark.parametrize(
    ("command", "reason", "masked"),
    [
        ("mongosh -p hunter2", "hunter2 is outside the project", "*** is outside the project"),
        ("mysql -pcat", "-pcat is not cat's catalogue", "-p*** is not ***'s catalogue"),
        (r"PASSWORD=ab\&cd12 x", "it sets ab&cd12", "it sets ***"),
        ("zip -P 'my dog rex' a", "rex is unknown", "*** is unknown"),
        ("htpasswd -b f me swordfish99", "it names swordfi…", "it names ***…"),
    ],
)
def test_a_reason_shows_nothing_that_its_command_masks(command, reason, masked):
    assert secrets.mask(reason, source=command) == masked


@pytest.mark.parametrize(
    ("command", "only_values"),
    [
        ("make test", True),
        ("API_TOKEN='abc123' make deploy", True),
        ("curl -H 'Authorization: Bearer abc123' x", True),
        ("TOKEN=$(cat f) make", True),
        ('TOKEN="abc$(touch x)" make', False),
        ("echo 'password='; touch x; echo ''", True),
        ("echo \\' password='; touch x; echo '", True),
        ("true; token= frob", False),
        ("echo token: `frob`", False),
        ("cookie: a; touch x", False),
        ("echo -----BEGIN PRIVATE KEY-----; touch x", False),
        ("tool --token a/../../b", False),
    ],
)
def test_it_is_known_whether_more_than_values_was_hidden(command, only_values):
    assert secrets.hides_only_values(command) == only_values
    assert not only_values or ("touch x" in secrets.mask(command)) == ("touch x" in command)


def test_any_text_can_be_masked_and_what_hides_only_values_keeps_its_operators():
    rng = random.Random(3)
    parts = [
        *" \n'\"\\$(){}<>|;&:=@,`\ud800é",
        "://",
        "-p",
        "mysql ",
        "token",
        "Bearer ",
        "a1",
        "key",
    ]
    for _ in range(3000):
        given = "".join(rng.choices(parts, k=rng.randint(1, 12)))
        masked = secrets.mask(given)
        if secrets.hides_only_values(given):
            assert [masked.count(sign) for sign in ";|&`(\n"] == [
                given.count(sign) for sign in ";|&`(\n"
            ]


def test_nothing_is_compiled_without_a_sign_of_a_secret():
    commands = [
        "git status && npm test",
        "curl -s http://localhost:3000/path",
        "ls src/TaskList.tsx",
    ]
    script = (
        "import sys; from bellhop.base import secrets\n"
        f"for command in {commands}: secrets.mask('[read] it only reads', command)\n"
        "sys.exit('re' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-I", "-c", script]).returncode == 0


def test_a_password_after_an_escaped_line_break_is_masked():
    assert "marmalade" not in secrets.mask(r'{"script": "cd db\nmysql -pmarmalade shop"}')


def test_a_value_that_is_put_in_a_vault_is_masked():
    assert secrets.mask("vault kv put app/db value=marmalade") == "vault kv put app/db value=***"


@pytest.mark.parametrize(
    "code",
    [
        "secret = source[start:end]\n",
        "TOKEN = re.compile(\n",
        "for name in sorted(names, key=self.weight):\n",
        "self._secret_files: dict[str, bool] = {}\n",
    ],
)
def test_source_code_that_only_handles_secrets_stays_readable(code):
    assert secrets.mask(code) == code


def test_passing_over_prose_changes_nothing_that_is_found(monkeypatch):
    chance = random.Random(1)
    parts = "the|a|token|password|auth|key|set|login|name|value|str|hunter2x9|Bearer|withToken"
    parts = [*parts.split("|"), *" " * 14, *"=:\"'()<>,-\n\\]"]
    texts = ["".join(chance.choices(parts, k=chance.randint(3, 12))) for _ in range(20_000)]
    texts += [f"use the token{text}" for text in texts[:5000]]
    found = [secrets.find(text) for text in texts]
    monkeypatch.setattr(secrets.names, "PROSE_LIMIT", -1)
    assert [
        text for text, spans in zip(texts, found, strict=True) if secrets.find(text) != spans
    ] == []
