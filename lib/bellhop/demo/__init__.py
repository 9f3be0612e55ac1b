"""Runs the real hooks on sample events, away from the user's own files."""
