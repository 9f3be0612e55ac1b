"""Checks an installation, and gives the fix for whatever is wrong."""
