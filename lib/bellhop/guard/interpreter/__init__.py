"""Follows the statements of a command in the order that a shell would run them."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
