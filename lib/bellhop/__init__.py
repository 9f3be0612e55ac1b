"""Claude Code hooks that let you walk away from the terminal."""

__version__ = "0.2.0"
