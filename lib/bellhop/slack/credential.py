"""The Slack credentials in `slack.json`. No message here ever repeats one."""

import os
import re
from typing import NamedTuple

from bellhop.base import files, paths
from bellhop.base.errors import BellhopError

SLACK_API = "https://slack.com/api/"
# A credential may cross the network only encrypted.
ADDRESS = r"(?:https://[\w.-]+|http://(?:127\.0\.0\.1|localhost))(?::\d{1,5})?/[!-~]*"


class Login(NamedTuple):
    """A webhook, or a bot token with a channel."""

    webhook: str = ""
    token: str = ""
    channel: str = ""
    api_url: str = SLACK_API
    answers_from: str = ""  # The id of the one member who may answer prompts.
    answers_in: str = ""  # The id of the app's direct conversation with that member.

    def __repr__(self) -> str:
        return "Login(***)"


def path() -> str:
    return paths.bellhop_file("slack.json")


def exists() -> bool:
    return os.path.exists(path())


def load() -> Login:
    if not exists():
        raise BellhopError("Slack is not set up. Run `bellhop slack setup` in your own terminal.")
    stored = files.read_json(path())
    login = Login(**{key: str(stored[key]).strip() for key in Login._fields if stored.get(key)})
    if problem := fault(login):
        raise BellhopError(f"{path()}: {problem} Run `bellhop slack setup` again.")
    return login


def save(login: Login) -> None:
    files.write_json(
        path(),
        {key: value for key, value in login._asdict().items() if value not in ("", SLACK_API)},
    )


def fault(login: Login) -> str | None:
    if login.webhook:
        if re.fullmatch(ADDRESS, login.webhook, re.ASCII):
            return None
        return "a webhook is an address like https://hooks.slack.com/services/…, with no spaces."
    if not re.fullmatch(r"xox[bp]-[\w-]+", login.token, re.ASCII):
        return (
            "Slack needs a webhook, which starts with https://, "
            "or a bot token, which starts with xoxb-."
        )
    if not login.channel:
        return "a bot token needs a channel to post in."
    if not re.fullmatch(ADDRESS, login.api_url, re.ASCII):
        return f"the API's address must look like {SLACK_API}."
    return None
