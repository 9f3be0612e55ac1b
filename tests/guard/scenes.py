"""Sets up files and repositories for the guard to look at."""

import subprocess

# Made up, and assembled here so that no scanner takes this file for a leak.
RANDOM = "Zq81madeUpValue9x7KpT4wB"
TOKEN = "ghp_" + RANDOM


def put(folder, name, text="sample\n"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def git(folder, *words):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(["git", "-C", folder, *identity, *words], check=True, capture_output=True)


def make_repository(folder):
    """A real repository, in place of the sample project's empty shell."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".git/HEAD").unlink(missing_ok=True)
    git(folder, "init", "-q")
    return folder
