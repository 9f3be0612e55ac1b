import random
import string

import pytest

from bellhop.base import secrets, text

CARRIERS = [
    *("API_TOKEN={} make test", "export DB_PASSWORD='{}'", 'tool --api-key "{}"', "tool --password={}"),
    *("curl -H 'Authorization: Bearer {}' x", "curl -u me:{} x", "git clone https://me:{}@example.com/x"),
    *("mysql -u root -p{} db", "redis-cli -a {} ping", '{{"client_secret": "{}"}}', "echo ghp_{}", "echo sk-ant-{}"),
    *("curl https://hooks.slack.com/services/{}", "aws configure set aws_secret_access_key {}"),
    *(r'curl -d "{{\"password\":\"{}\"}}" x', r'{{"text": "DB_PASSWORD=\"{}\""}}', r'{{"text": "one\nghp_{}"}}'),
    "-----BEGIN OPENSSH PRIVATE KEY-----\n{}\n-----END OPENSSH PRIVATE KEY-----",
]


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_secret_never_survives(carrier):
    rng = random.Random(carrier)
    for _ in range(50):
        secret = "".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(16, 60)))
        masked = secrets.mask(f"cd src && {carrier.format(secret)} && ls")
        assert secret[-12:] not in masked
        assert masked.startswith("cd src && ")


@pytest.mark.parametrize("command", ["git commit -m 'Rotate the token'", "grep -rn password src", "cat keys.md"])
def test_ordinary_commands_stay_readable(command):
    assert secrets.mask(command) == command


def test_any_text_is_made_printable():
    rng = random.Random(1)
    for _ in range(500):
        given = "".join(chr(rng.randrange(rng.choice([0xA0, 0x2100, 0x110000]))) for _ in range(20))
        assert text.is_ordinary(text.visible(given))
    assert text.visible("café\u202e\x1b\n", keep="\n") == "café\\u202e\\x1b\n"
