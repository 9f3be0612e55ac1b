"""Requests that delete a repository, a release or an index through its API."""

from bellhop.base.slow import re
from bellhop.guard import rules
from bellhop.guard.losses import git, sql
from bellhop.guard.losses.invocation import Invocation, is_throwaway

REPOSITORY = r"(?:^|/)(?:repos/[^/]+/[^/]+|projects/[^/]+)"
FORGE_LOSSES = {
    REPOSITORY + r"/?$": "delete the repository",
    REPOSITORY + r"/releases/[^/]+$": "delete a release",
    REPOSITORY + r"/git/refs/tags/": "delete a tag",
    r"(?:^|/)packages/[^/]+/[^/]+(?:/versions/[^/]+)?$": "delete a published package",
}
BODY_OPTIONS = "-d --data --data-binary --data-raw"
BRANCH = REPOSITORY + r"/git/refs/heads/(.+)"
# A whole index or database of Elasticsearch, CouchDB or Qdrant, which are known by their ports.
# A hosted one is known by its name, and `_all` is every index wherever it is.
INDEX_HOSTS = r":9200|:9243|:5984|:6333/collections|(?:elastic|opensearch|[/.]es\.)[^/]*|(?=/_all)"
INDEX = rf"(?:{INDEX_HOSTS})/([^/]+)/?$"


def examine(command: Invocation) -> None:
    _check_body(command)
    methods = [*command.values("-X --request --method"), *command.words[:1]]
    methods += [word[2:] for word in command.args if word.startswith("-X")]
    if "DELETE" not in map(str.upper, methods):
        return
    for word in command.words:
        address = word.partition("?")[0]
        index = re.search(INDEX, address)
        if index and not is_throwaway(index[1]):
            command.lose(rules.LOSE_DATA, f"delete the index or database {index[1]}")
        if command.words[0] == "api" or re.search(r"api\.github\.com|/api/v[34]/", address):
            _check_forge(command, address)


def _check_body(command: Invocation) -> None:
    """Some services take a deletion as the body of a POST."""
    words = " ".join(command.args)
    if "_delete_by_query" in words and "match_all" in words:
        command.lose(rules.LOSE_DATA, "delete every document of an index")
    elif command.words[:2] == ["api", "graphql"] and "deleteRepository(" in words:
        command.lose(rules.LOSE_RESOURCE, "delete the repository")
    elif ":8123" in words and (loss := sql.find_loss(";".join(command.values(BODY_OPTIONS)))):
        command.lose(rules.LOSE_DATA, loss)  # ClickHouse.


def _check_forge(command: Invocation, address: str) -> None:
    for pattern, loss in FORGE_LOSSES.items():
        if re.search(pattern, address):
            command.lose(rules.LOSE_RESOURCE, f"{loss} ({address})")
    branch = re.search(BRANCH, address)
    if branch and git.is_shared(command, branch[1]):
        command.lose(rules.LOSE_HISTORY, f"delete the branch {branch[1]} on the remote")
