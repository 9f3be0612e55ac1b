"""Which files are secrets: by name, by content, as copies, and behind links."""

import json
import random

import pytest

from bellhop.guard.paths import contents, protected
from bellhop.guard.rulekit import access
from tests.guard.scenes import RANDOM, TOKEN, git, make_repository, put

KEY = "-----BEGIN " + "PRIVATE KEY-----\nMIIEvQIBADANBg\n-----END PRIVATE KEY-----\n"
CERTIFICATE = "-----BEGIN CERTIFICATE-----\nMIIEvQ1BAD2NBg3kqh4kiG9w0\n-----END CERTIFICATE-----\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cluster.yaml", f"kind: Config\nusers:\n- user:\n    token: {RANDOM}\n"),
        ("admin.conf", f"users:\n- user:\n    client-key-data: {RANDOM}{RANDOM}==\n"),
        ("key.json", json.dumps({"private_key": KEY})),
        ("shop-4f2a.json", json.dumps({"type": "service_account", "private_key": KEY})),
        ("deploy", KEY),
        ("state.json", json.dumps({"cookies": [{"name": "sid", "value": RANDOM}]})),
        ("jar", f"# Netscape HTTP Cookie File\nexample.com\tTRUE\t/\tTRUE\t0\tsid\t{RANDOM}\n"),
        ("notes.txt", f"use {TOKEN} for the API\n"),
        ("config/database.yml", f"url: postgres://shop:{RANDOM}@db.example.com/shop\n"),
        ("appsettings.json", json.dumps({"Stripe": {"ApiKey": RANDOM}})),
        ("local_settings.py", f'SECRET_KEY = "{RANDOM}"\n'),
        ("secrets.py", 'DB_PASSWORD = "hunter2"\n'),
        ("secrets.yaml", "db: hunter2\n"),
        ("secrets/db.txt", "swordfish\n"),
        ("auth.json", '{"http-basic": {"password": "swordfish"}}'),
        ("token", "abc\n"),
        (".npmrc", "//registry.example.com/:_authToken=abc123\n"),
        (".envrc", "export DB_PASSWORD=swordfish\n"),
        (".env.test", "DB_PASSWORD=swordfish\n"),
        (".env.test.local", "A=b\n"),
        ("prod.tfvars", 'db_password = "swordfish"\n'),
        ("server.pem", CERTIFICATE + KEY),
        ("app.yaml", f"env_variables:\n  STRIPE_KEY: {RANDOM}\n"),
        ("setup.sh", f"export DB_PW={RANDOM}\n"),
        ("hosts.ini", f"web ansible_password={RANDOM} ansible_user=deploy\n"),
        ("Info.plist", f"<key>API_KEY</key>\n\t<string>{RANDOM}</string>\n"),
        ("keys.json", json.dumps({"openai": RANDOM})),
        ("export.json", json.dumps([{"name": "sid", "value": RANDOM, "httpOnly": True}])),
        (".bundle/config", f'BUNDLE_GEMS__EXAMPLE__COM: "dev:{RANDOM}"\n'),
        ("config.php", f"define( 'DB_PASSWORD', '{RANDOM}' );\n"),
        ("Appfile", f'ENV["STORE_PASSWORD"] = "{RANDOM}"\n'),
        ("redis.conf", f"requirepass {RANDOM}\n"),
        ("request.txt", f"Authorization: Basic {RANDOM}\n"),
        ("tests/storageState.json", json.dumps({"cookies": [{"name": "sid", "value": RANDOM}]})),
        (".authinfo", "machine mail login dev password hunter2\n"),
        (".Renviron", "DB=hunter2\n"),
        ("office.ovpn", f"<key>\n{RANDOM}\n</key>\n"),
        ("github-recovery-codes.txt", "abcde-fghij\n"),
    ],
)
def test_a_file_is_a_secret_by_what_it_holds(weigh, project, name, text):
    put(project, name, text)
    assert weigh(f"cat {name}").rule == "secret"
    assert weigh(tool="Read", file_path=name).rule == "secret"
    assert weigh("grep -r -v --exclude=.env zebra .").rule == "secret"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("locales/en/auth.json", '{"password": "Password", "error": "Wrong password"}'),
        ("locales/de/auth.json", '{"password": "Passwort", "forgotPassword": "Vergessen?"}'),
        ("locales/ja/auth.json", '{"password": "パスワード"}'),
        ("design/tokens.json", '{"primary": {"value": "#0055ff", "key": "brand"}}'),
        ("chart/templates/secrets.yaml", "apiVersion: v1\npassword: {{ .Values.password }}\n"),
        (".github/workflows/secrets.yml", "uses: actions/checkout@v4\ntoken: ${{ secrets.A }}\n"),
        ("compose.yml", "POSTGRES_PASSWORD: postgres\nURL: postgres://app:postgres@db/app\n"),
        ("secrets.py", "def load():\n    password = os.environ['DB_PASSWORD']\n"),
        ("src/keys.py", 'HEADER = "-----BEGIN ' + 'PRIVATE KEY-----"\n'),
        ("tests/fixtures/reply.json", json.dumps({"token": RANDOM})),
        ("package-lock.json", json.dumps({"js-tokens": {"integrity": f"sha512-{RANDOM}"}})),
        ("reply.json", json.dumps({"key": RANDOM, "nextPageToken": RANDOM, "cacheKey": RANDOM})),
        ("settings.ini", "api_key = your-key-goes-here-1a2b3c\n"),
        (".npmrc", "engine-strict=true\n//registry.example.com/:_authToken=${NPM_TOKEN}\n"),
        (".env.development", "API_URL=http://localhost:3000\nAPI_KEY=\n"),
        (".envrc", "use flake\n"),
        ("dev.tfvars", 'region = "eu-west-1"\n'),
        ("ca.pem", CERTIFICATE),
        ("chart/templates/secret.yaml", "data:\n  password: {{ .Values.password | b64enc }}\n"),
        ("locales/en/credentials.json", '{"title": "Sign in with OAuth2"}'),
        (".bundle/config", 'BUNDLE_PATH: "vendor/bundle"\n'),
        ("keys.json", '{"save": "ctrl+s", "help": "F1"}'),
        ("ci.yml", f"CACHE_KEY: {RANDOM}\nIDEMPOTENCY_KEY: {RANDOM}\n"),
        ("order_history", "1,2,3\n"),
        (".env.example.bak", "API_KEY=\n"),
    ],
)
def test_a_doubtful_name_is_settled_by_a_harmless_content(weigh, project, name, text):
    put(project, name, text)
    assert weigh(f"cat {name}").rule == "read"
    assert weigh("grep -r -v --exclude=.env zebra .").rule == "read"


@pytest.mark.parametrize("name", ["keys.py", "apiKeys.js", "token.go", "settings/live.py"])
def test_source_that_is_named_for_keys_or_settings_is_opened(weigh, project, name):
    put(project, name, f'API_KEY = "{RANDOM}"\n')
    assert weigh(f"cat {name}").rule == "secret"
    put(project, name, 'SAVE_KEY = "s"\n')
    assert weigh(f"cat {name}").rule == "read"


def test_a_secret_is_found_however_the_file_was_saved(weigh, project):
    text = f'{{\r\n  "token": "{RANDOM}"\r\n}}\r\n'
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (project / "login.json").write_bytes(text.encode(encoding))
        assert weigh("cat login.json").rule == "secret", encoding


@pytest.mark.parametrize("name", [".env", ".netrc", "server.key", "terraform.tfstate"])
def test_a_copy_of_a_secret_is_a_secret(name):
    copies = ["{}~", "#{}#", "{}.bak", "{}.1712345678.backup", "{}-old", "{} copy", "{} (2)"]
    copies += ["{}.2027-01-04", "{}.orig.bak", "{}_backup", "{}.swp"]
    assert [copy for copy in copies if not protected.is_secret("/a/" + copy.format(name))] == []


def test_a_missing_file_forces_a_question_only_if_the_command_may_make_it(weigh):
    assert weigh("cat credentials.json").verdict.label == "risky"
    assert weigh("./login.sh && cat credentials.json").rule == "secret"


@pytest.mark.parametrize("name", ["ſecrets.yaml", "SECRETS.YAML", "server.\u212aey"])
def test_any_spelling_that_apfs_takes_for_a_secret_is_one(weigh, project, name):
    put(project, "secrets.yaml", "password: hunter2\n")
    assert weigh(f"cat {name}").rule == "secret"


def test_a_dotfiles_repository_holds_the_protected_files_themselves(weigh, project, home):
    for link, target in {
        ".claude/settings.json": "claude/settings.json",
        ".claude/hooks/bellhop/config.json": "bellhop.json",
        ".netrc": "netrc",
    }.items():
        (home / link).parent.mkdir(parents=True, exist_ok=True)
        (home / link).symlink_to(put(project, target, "{}"))
    (home / ".aws").rename(project / "aws")
    (home / ".aws").symlink_to(project / "aws")
    (home / ".ssh").rename(project / "ssh")
    (home / ".ssh").symlink_to(project / "ssh")
    put(project, "ssh/work")
    assert weigh("echo x > claude/settings.json").rule == "settings"
    assert weigh(tool="Edit", file_path="bellhop.json").rule == "settings"
    assert weigh("cat netrc").rule == "secret"
    assert weigh("cat ssh/work").rule == "private-key"
    assert weigh("echo x >> ssh/authorized_keys").rule == "key-folder"
    assert weigh("grep -r sample aws").rule == "secret"
    assert weigh("cat README.md ssh/id_rsa.pub").rule == "read"


def test_git_hooks_are_settings_wherever_git_finds_them(weigh, project):
    make_repository(project)
    git(project, "init", "-q", "--bare", "mirror")
    git(project, "config", "core.hooksPath", "tools")
    (project / ".git/hooks").mkdir(exist_ok=True)
    (project / ".git/hooks/pre-push").symlink_to(put(project, "scripts/check"))
    hooks = [".git/modules/a/b/hooks/x", ".git/modules/a/config", "mirror/hooks/update"]
    for path in [*hooks, "mirror/config", "tools/pre-commit", "scripts/check"]:
        assert weigh(f"echo x > {path}").rule == "settings", path
    for path in ("tools/build.py", "src/hooks/use_thing.ts", "src/config"):
        assert weigh(f"echo x > {path}").rule == "edit", path
    assert weigh("./scripts/check").rule == "project-code"


def test_the_checkpoint_store_is_secret_and_the_state_is_settings(weigh, project, home):
    put(home, ".claude/hooks/bellhop/checkpoints/objects/ab/cdef", "API_KEY=hunter2\n")
    store = "~/.claude/hooks/bellhop/checkpoints"
    assert weigh(f"cat {store}/objects/ab/cdef").rule == "secret"
    assert weigh(f"grep -r zebra {store}").rule == "secret"
    assert weigh("grep -r API_KEY ~/.claude").rule == "secret"
    assert weigh("grep -r zebra ~/.claude").rule == "read-outside"
    assert weigh(f"rm -r {store}").verdict.forces_question
    assert weigh("echo {} > ~/.claude/hooks/bellhop/state/answer.json").rule == "settings"
    assert weigh(f"cat {put(project, 'lib/bellhop/checkpoints/store.py')}").rule == "read"


def test_only_the_managed_folder_named_claude_code_is_settings(weigh):
    assert weigh("mkdir ClaudeCode/src").rule == "create"
    assert weigh("touch '/Library/Application Support/ClaudeCode/a.json'").rule == "settings"


@pytest.mark.parametrize(
    ("url", "rule"),
    [
        (f"https://dev:{TOKEN}@github.com/a/b.git", "secret"),
        (f"https://{TOKEN}@github.com/a/b.git", "secret"),
        ("https://dev:swordfish@git.example.com/b.git", "secret"),
        ("https://dev@git.example.com/b.git", "read"),
        ("ssh://git@github.com/a/b.git", "read"),
    ],
)
def test_a_login_in_a_remote_makes_the_config_a_secret(weigh, project, url, rule):
    git(make_repository(project), "remote", "add", "origin", url)
    assert weigh("cat .git/config").rule == rule
    assert weigh("grep -rn origin .").rule == rule


def test_no_text_breaks_the_tests_of_content():
    rng = random.Random(1)
    parts = [*contents.SECRET_NAMES, *contents.TOKEN_STARTS, *"\"':=@/\n İ{", "://", KEY[:27]]
    parts += ['"cookies"', '"value"', RANDOM]
    for _ in range(2000):
        text = "".join(rng.choices(parts, k=rng.randint(0, 8)))
        assert contents.may_hold_secret(text) or not contents.holds_secret(text), text
        assert contents.holds_secret(f"{text}\n {TOKEN}\n"), text


def test_files_that_are_left_unopened_are_doubt(weigh, project, monkeypatch):
    monkeypatch.setattr(access, "MAX_OPENED_BYTES", 0)
    assert weigh("cat data.json package.json").rule == "unknown-value"
    assert weigh("cat data.json package.json .env").rule == "secret"
    assert weigh("wc -l data.json package.json").rule == "read"


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("gradle.properties", f"signing.password={RANDOM}", "secret"),
        ("trace.har", f'{{"value": "Bearer {RANDOM}"}}', "secret"),
        ("web.config", f'<add key="ApiKey" value="{RANDOM}" />', "secret"),
        ("pod.yaml", f"env:\n- name: DB_PASSWORD\n  value: {RANDOM}", "secret"),
        ("pod.yaml", "env:\n- name: DB_PASSWORD\n  valueFrom: {}", "read"),
        ("db.yaml", f"kind: Secret\ndata:\n  db: {RANDOM}", "secret"),
        ("db.yaml", "kind: Secret\ndata:\n  db: {{ .Values.db }}", "read"),
        ("hook.yml", f"url: https://hooks.slack.com/services/T1/B2/{RANDOM}", "secret"),
        ("saved.txt", f"eyJhbGciOiJ9.eyJzdWIiOiIxIn0.{RANDOM}", "secret"),
        ("logins", f"machine a.example login me password {RANDOM}", "secret"),
        ("config.py", f"API_KEY: str = '{RANDOM}'", "secret"),
        ("hub.txt", "login with hf_" + "QwErTyUiOpAs" * 3, "secret"),
        ("models.yaml", "model: hf_llama3_8b_instruct_v2_q4k8x7b16fp32", "read"),
        ("api.http", "Authorization: Bearer {{token}}", "read"),
        ("tokens.json", '{"button": {"token": "primary-500"}}', "read"),
    ],
)
def test_what_stands_beside_a_value_tells_what_it_is(weigh, project, name, text, rule):
    put(project, name, text)
    assert weigh(f"cat {name}").rule == rule


def test_a_private_key_among_the_tests_is_doubt(weigh, project):
    header = "-----BEGIN PRIVATE" + " KEY-----"
    put(project, "tests/robot.json", f'{{"private_key": "{header}\\n{RANDOM}"}}')
    assert weigh("cat tests/robot.json").rule == "unknown-value"
