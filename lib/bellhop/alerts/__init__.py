"""Calls out by banner, voice and Slack when Claude needs the user."""

from bellhop.notify import banner, voice
from bellhop.slack import credential as slack_login

__all__ = ["banner", "slack_login", "voice"]
