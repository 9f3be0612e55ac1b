"""Decides by rules whether a tool call is safe, catastrophic, or something between."""
