"""Finds the losses that no checkpoint can mend. `search.examine` is the way in."""
