"""The environment that outside programs are given."""

import os

DROPPED = (
    # These spoil gh's output.
    *("CLICOLOR_FORCE", "GH_FORCE_TTY", "GH_DEBUG"),
    # These point at another repository.
    *("GH_REPO", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_NAMESPACE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"),
    # These change what a path means to git.
    *("GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"),
    # These remap zenity's exit codes.
    *("ZENITY_", "DIALOG_"),
    # With this, macOS takes osascript for the terminal that started it.
    "__CFBundleIdentifier",
    # These hold credentials.
    *("SLACK_", "BELLHOP_SLACK_"),
)
CLIENT_ONLY = ("ANTHROPIC_", "CLAUDE_CODE_OAUTH_")


def cleaned(program: str) -> dict[str, str]:
    """Our own environment, without what would mislead `program` or is not its business."""
    dropped: tuple[str, ...] = DROPPED
    if os.path.basename(program) != "claude":
        dropped += CLIENT_ONLY
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
