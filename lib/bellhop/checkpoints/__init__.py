"""Copies what a shell command could destroy, and brings it back for `bellhop undo`.

`take` runs before the command and `finish` after it. `plan` and `restore` undo it.
"""
