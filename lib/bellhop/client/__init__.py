"""Claude Code's protocol: its events, replies, settings files, transcript and process.

No other package knows a field name of the client's.
"""
