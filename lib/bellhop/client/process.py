"""The `claude` program: the one that started this hook, and new ones that Bellhop runs.

Hooks that only ask about their own client must not pay for `programs`, so it is imported late.
"""

import os

from bellhop.base import paths
from bellhop.base.hints import TYPE_CHECKING, Callable, Mapping, Sequence

if TYPE_CHECKING:
    from bellhop.base.programs import Result

# Where its installers put it. The first is reached by a shell alias, and is never on PATH.
USUAL_PLACES = ("~/.claude/local/claude", "~/.local/bin/claude")
SETTINGS_FLAGS = ("--settings", "--managed-settings")


def is_headless() -> bool:
    """Whether the client runs under `claude -p`, where nobody is there to answer."""
    return os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"


def client_pid() -> int | None:
    """The process of the client that started this hook. None in a hook that was run by hand."""
    try:
        return int(os.environ["CLAUDE_PID"])
    except (KeyError, ValueError):
        return None


def may_have_settings_flag() -> bool:
    """Whether this hook's client was started with settings of its own, or that cannot be told."""
    if not (pid := client_pid()):
        return False
    try:
        with open(f"/proc/{pid}/cmdline", "rb") as file:
            words = os.fsdecode(file.read()).replace("\0", " ").split()
    except OSError:  # macOS has no /proc.
        from bellhop.base import programs

        words = programs.run(["ps", "-ww", "-o", "args=", "-p", str(pid)], 2).out.split()
    return not words or any(word.startswith(SETTINGS_FLAGS) for word in words)


def find() -> str | None:
    """The name or path by which `claude` can be run."""
    from bellhop.base import programs

    if programs.available("claude"):
        return "claude"
    places = [os.path.join(paths.claude_dir(), "local/claude")]
    places += map(os.path.expanduser, USUAL_PLACES)
    for path in places:
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def run(
    args: Sequence[str],
    timeout: float,
    *,
    stdin: str = "",
    project: str | None = None,
    env: Mapping[str, str] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> "Result":
    """Runs `claude ARGS` in `project`, or else in a new, empty, private folder.

    There it reads no project's settings. `/` would not do: started there, the client raises macOS's
    consent prompts, and it can leave files behind.
    """
    import tempfile

    from bellhop.base import programs

    variables = dict(env or {})
    if os.environ.get("CLAUDE_CONFIG_DIR"):
        variables.setdefault("CLAUDE_CONFIG_DIR", paths.claude_dir())  # It may be relative.
    argv = [find() or "claude", *args]
    with tempfile.TemporaryDirectory(prefix="bellhop-", ignore_cleanup_errors=True) as empty:
        folder = project or empty
        return programs.run(argv, timeout, stdin=stdin, cwd=folder, env=variables, cancel=cancel)
