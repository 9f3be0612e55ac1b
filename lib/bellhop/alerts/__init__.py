"""Calls out by banner, voice and Slack when Claude needs the user."""
