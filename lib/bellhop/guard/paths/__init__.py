"""Where a path leads, and whether it is protected."""
