"""Decides by rules whether a tool call is safe, catastrophic, or something between."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
