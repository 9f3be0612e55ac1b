"""Proves that Python which is given in the call only reads, and finds the files that it opens.

All rests on lists of what is allowed, in `allowed`. Whatever is not there makes the proof fail.
"""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
