"""Runs the guard over past transcripts. Nothing in them is executed."""
