"""What the tables of programs are made of: calls, checks of arguments, and kinds of row."""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
