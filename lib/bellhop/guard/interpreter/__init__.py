"""Follows the statements of a command in the order that a shell would run them."""
