"""Slack: the stored credential, the client, and text that is safe to post."""
