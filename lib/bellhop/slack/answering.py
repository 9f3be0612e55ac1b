"""Whether the user has chosen to answer prompts in Slack."""

from bellhop.base.errors import BellhopError
from bellhop.slack import credential
from bellhop.slack.credential import Login


def login() -> Login | None:
    """The credential, if it takes answers. Doctor and the alerts report a broken one."""
    try:
        stored = credential.load()
    except BellhopError:
        return None
    if is_bot(stored) and stored.answers_from and stored.answers_in:
        return stored
    return None


def is_bot(login: Login) -> bool:
    """With a user's token, the ready-made reactions would count as that user's own."""
    return login.token.startswith("xoxb-")
