"""The time above each message."""
