"""Where a path leads, and whether it is protected."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
