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


def is_headless() -> bool:
    """Whether the client runs under `claude -p`, where nobody is there to answer."""
    return os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"


def client_pid() -> int | None:
    """The process of the client that started this hook. None in a hook that was run by hand."""
    try:
        return int(os.environ["CLAUDE_PID"])
    except (KeyError, ValueError):
        return None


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
