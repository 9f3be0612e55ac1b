"""The user's and the project's own rules: where they are stored, and what they match."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
