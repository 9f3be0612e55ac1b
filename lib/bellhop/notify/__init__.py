"""Delivers an alert: by banner, voice, Slack or a command, unless it is muted."""
