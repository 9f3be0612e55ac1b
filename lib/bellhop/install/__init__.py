"""Puts Bellhop on a machine, and takes it off again."""
