"""Copies what a shell command could destroy, and brings it back for `bellhop undo`.

Before the command, `take` has `at_risk` choose the paths and `copier` put them in the `store`.
After it, `finish` has `compare` find the changes and `blame` say whose they are.
To undo it, `plan` works out the steps, and `restore_files` and `restore_git` take them.
"""

from bellhop.base import lazy

lazy.load_modules_on_use(__name__)
