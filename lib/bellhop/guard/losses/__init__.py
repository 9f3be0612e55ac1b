"""Finds the losses that no checkpoint can mend. `search.examine` is the way in."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
