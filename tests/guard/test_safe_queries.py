"""Cleared caches, SQLite queries and cloud listings, and the traps beside them. None is run."""

import subprocess

import pytest

from bellhop.guard import rules
from bellhop.guard.verdict import Verdict


@pytest.fixture
def repository(project, fp):
    fp.allow_unregistered(True)
    (project / ".git/HEAD").write_text("ref: refs/heads/main\n")
    (project / ".gitignore").write_text(".env\n__pycache__\nnode_modules\n")
    for name in ("src/__pycache__/app.pyc", ".next/notes.md"):
        (project / name).parent.mkdir()
        (project / name).touch()
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    return project


def test_only_a_cache_that_git_ignores_is_cleared(weigh, repository):
    found = "find . -type d -name __pycache__ -exec rm -rf {} +"
    for command in ("rm -rf src/__pycache__ .mypy_cache", found):
        assert weigh(command).rule == rules.CLEAR_CACHE, command
    for command in (
        "rm -rf .next",
        "rm -rf src/__pycache__ docs",
        "rm -rf src/__pycache__/..",
        "rm -rf ../other/__pycache__",
        "git mv docs .mypy_cache && rm -rf .mypy_cache",
        "find . -name __pycache__ -o -name docs -exec rm -rf {} +",
        "find . -name __pycache__ -exec rm -rf {}/.. +",
        "d=$(find . -name app.py); find . -name __pycache__ -delete; rm -rf $d",
        "rm -rf $(find . -name app.py) $(find . -name __pycache__)",
    ):
        assert weigh(command).verdict >= Verdict.RISKY, command
    subprocess.run(["git", "add", "-f", "src/__pycache__"], cwd=repository, check=True)
    assert weigh("rm -rf src/__pycache__").rule == rules.DELETE
    assert weigh(found).rule == rules.DELETE


def test_a_secret_is_not_staged_and_a_token_is_not_shown(weigh, repository):
    assert weigh("git add -A && git commit -am x").rule == rules.LOCAL_GIT
    (repository / ".gitignore").write_text("node_modules\n")
    assert weigh("git add -A").rule == rules.SECRET
    assert weigh("git add src").rule == rules.LOCAL_GIT
    with open(repository / ".git/config", "a") as config:
        config.write('[remote "origin"]\nurl = https://a:Zq81madeUpValue9x7Kp@example.com/a.git\n')
    for words in ("remote -v", "remote get-url origin", "config -l", "config remote.origin.url"):
        assert weigh(f"git {words}").rule == rules.SECRET, words
    assert weigh("git remote; git config user.name").rule == rules.READ


@pytest.mark.parametrize(
    "command",
    [
        "sqlite3 data.json .tables '.schema users'",
        "sqlite3 -header -column data.json 'SELECT a, count(*) FROM t GROUP BY a;'",
        "sqlite3 data.json \"SELECT * FROM t WHERE a = 'DROP TABLE t; --'\"",
        "sqlite3 data.json 'PRAGMA table_info(users)'",
        "sqlite3 data.json <<'SQL'\n.mode csv\nEXPLAIN QUERY PLAN SELECT 1;\nSQL",
        "aws s3 ls s3://uploads/ --recursive",
        "aws --profile live ecs list-clusters --region eu-west-1",
        "gcloud run services list --region=europe-west1",
        "az group list -o table",
        "helm -n web list",
        "kubectl logs deploy/external-secrets",
        "firewall-cmd --state",
        "bellhop undo --list",
    ],
)
def test_a_query_is_a_read(weigh, command):
    assert weigh(command).verdict == Verdict.READ


@pytest.mark.parametrize(
    "command",
    [
        "sqlite3 data.json 'SELECT 1; DELETE FROM t'",
        "sqlite3 data.json 'WITH a AS (SELECT 1) REPLACE INTO t SELECT * FROM a'",
        "sqlite3 data.json \"SELECT readfile('.env')\"",
        "sqlite3 data.json \"SELECT [writefile]('a', '')\"",
        "sqlite3 data.json \"SELECT data FROM 'fsdir' WHERE path = '.'\"",
        "sqlite3 data.json 'PRAGMA user_version = 2'",
        "sqlite3 data.json 'PRAGMA journal_mode(wal)'",
        "sqlite3 data.json 'SELECT password FROM users'",
        "sqlite3 data.json '.once README.md' 'SELECT 1'",
        "sqlite3 data.json -cmd '.shell ls' 'SELECT 1'",
        "sqlite3 data.json < README.md",
        'sqlite3 data.json "SELECT $X"',
        "sqlite3 ~/Documents/notes.txt .tables",
        "aws lambda list-functions",
        "git branch --edit-description",
        "git log --output=-",
        "aws s3 ls --endpoint-url https://example.com",
        "aws s3api list-objects --bucket file://README.md",
        "gcloud run services list --format json",
        "gcloud compute instances delete list",
        "az storage account keys list",
        "gh api repos/acme/shop/contents/%2Eenv",
        "firewall-cmd --state --add-port=80/tcp",
    ],
)
def test_a_trap_beside_it_needs_a_person(weigh, command):
    assert weigh(command).verdict >= Verdict.RISKY


def test_compose_config_asks_if_it_would_fill_in_a_secret(weigh, project):
    (project / "compose.yaml").write_text("services:\n  web:\n    image: web:${TAG}\n")
    assert weigh("docker compose config").verdict == Verdict.RISKY
    (project / "compose.override.yml").write_text("x-db: ${POSTGRES_PASSWORD}\n")
    assert weigh("cd src && docker compose config").rule == rules.SECRET


@pytest.mark.parametrize(
    ("command", "is_asked"),
    [
        ("docker run --env-file .env web", False),
        ("docker run --env-file .env web printenv", True),
        ('psql "$DATABASE_URL" -c "select 1"', False),
        ("git push origin fix/refresh-token", False),
        ("kubectl get secrets", False),
        ("cp .env .env.bak", False),
        ("cp .env notes.txt", True),
        ("kubectl get pods,secrets -o json", True),
        ("aws secretsmanager get-secret-value --secret-id list", True),
        ("aws ssm get-parameter --name a --with-decryption", True),
        ("aws s3 cp README.md s3://docs/tokens/", False),
    ],
)
def test_a_question_only_if_a_secret_is_shown(weigh, command, is_asked):
    assert weigh(command).verdict.forces_question == is_asked
