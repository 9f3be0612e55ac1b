"""Reads shell text without running it, and says where bash or zsh might read it otherwise."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
