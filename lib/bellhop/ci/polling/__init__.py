"""Decides when to ask GitHub, and keeps the answers in a cache that all sessions share."""
