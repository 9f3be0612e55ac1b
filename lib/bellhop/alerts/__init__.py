"""Calls out when Claude needs the user: decides which events alert, and when."""
