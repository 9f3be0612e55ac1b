"""The built-in rules: each one's name, verdict and reason. `{}` is the program or the path."""

from bellhop.guard.verdict import Rule, Verdict

BY_NAME: dict[str, Rule] = {}


def _rule(name: str, verdict: Verdict, reason: str) -> Rule:
    BY_NAME[name] = Rule(name, verdict, reason)
    return BY_NAME[name]


READ = _rule("read", Verdict.READ, "{} only reads")

BUILD = _rule("build", Verdict.ROUTINE, "{} builds, tests, lints or formats the project")
LOCAL_GIT = _rule("local-git", Verdict.ROUTINE, "{} is local and loses nothing")
CREATE = _rule("create", Verdict.ROUTINE, "makes {} in the project")
CLEAR_CACHE = _rule("clear-cache", Verdict.ROUTINE, "deletes {}, which a tool makes again")
LOCAL_GET = _rule("local-get", Verdict.ROUTINE, "{} only fetches a page from this machine")
WRITE_TEMP = _rule("write-temp", Verdict.ROUTINE, "writes {} in a temporary folder")

UNKNOWN = _rule("unknown", Verdict.UNKNOWN, "no rule covers {}")
PROJECT_CODE = _rule("project-code", Verdict.UNKNOWN, "runs the project's own {}")
GIT_HISTORY = _rule("git-history", Verdict.UNKNOWN, "{} moves or rewrites local history")
UNKNOWN_VARIABLE = _rule("unknown-variable", Verdict.UNKNOWN, "sets {}, whose effect is not known")

DELETE = _rule("delete", Verdict.RISKY, "deletes or discards ({})")
EDIT = _rule("edit", Verdict.RISKY, "edits files ({})")
REMOTE = _rule("remote", Verdict.RISKY, "{} can change something remote")
NETWORK = _rule("network", Verdict.RISKY, "{} reaches the network")
INSTALL = _rule("install", Verdict.RISKY, "{} installs or downloads software")
KILL = _rule("kill", Verdict.RISKY, "{} stops processes or services")
SYSTEM = _rule("system", Verdict.RISKY, "{} changes this machine or its settings")
INLINE_CODE = _rule("inline-code", Verdict.RISKY, "{} runs code that is given in the call")
OUTSIDE_CODE = _rule("outside-code", Verdict.RISKY, "runs or uses {}, from outside the project")
READ_OUTSIDE = _rule("read-outside", Verdict.RISKY, "reads {}, outside the project")
WRITE_OUTSIDE = _rule("write-outside", Verdict.RISKY, "writes {}, outside the project")
RISKY_SCRIPT = _rule("risky-script", Verdict.RISKY, "the script {} does more than routine work")
SKIP_CHECKS = _rule("skip-checks", Verdict.RISKY, "{} skips the project's checks")
STEERING_VARIABLE = _rule(
    "steering-variable", Verdict.RISKY, "sets {}, which changes what programs run"
)
UNKNOWN_VALUE = _rule(
    "unknown-value", Verdict.RISKY, "depends on a value that only the shell will know ({})"
)
UNCLEAR_OPTION = _rule(
    "unclear-option", Verdict.RISKY, "has an option whose effect is not clear ({})"
)
UNACCOUNTED = _rule(
    "unaccounted", Verdict.RISKY, "holds shell text that cannot be fully accounted for: {}"
)
USE_SECRET = _rule("use-secret", Verdict.RISKY, "hands a secret to a program ({})")
OTHER_TOOL = _rule("other-tool", Verdict.RISKY, "built-in rules never approve {}")

# Here `{}` is the loss, as in "delete ~/Documents (1,204 files)".
LOSE_FILES = _rule("lose-files", Verdict.DESTRUCTIVE, "would {}")
LOSE_HISTORY = _rule("lose-history", Verdict.DESTRUCTIVE, "would {}")
LOSE_DATA = _rule("lose-data", Verdict.DESTRUCTIVE, "would {}")
LOSE_RESOURCE = _rule("lose-resource", Verdict.DESTRUCTIVE, "would {}")
NO_COPY = _rule("no-copy", Verdict.DESTRUCTIVE, "would {}")

SECRET = _rule("secret", Verdict.SENSITIVE, "reads secrets ({})")
SETTINGS = _rule(
    "settings",
    Verdict.SENSITIVE,
    "changes the settings or hooks of Claude Code, Bellhop or git ({})",
)
USERS_COMMAND = _rule("users-command", Verdict.SENSITIVE, "{} is for the user to run")
LIMIT = _rule("limit", Verdict.SENSITIVE, "the call is too large to check: {}")

WIPE = _rule(
    "wipe",
    Verdict.CATASTROPHIC,
    "it would wipe {}. Name the exact files inside the project that should go",
)
WIPE_DISK = _rule(
    "wipe-disk",
    Verdict.CATASTROPHIC,
    "it would overwrite or erase a disk ({}). Leave disks to the user",
)
RUN_DOWNLOAD = _rule(
    "run-download",
    Verdict.CATASTROPHIC,
    "{} would run a download unread. Save it to a file, and let the user review and run it",
)
PRIVATE_KEY = _rule(
    "private-key",
    Verdict.CATASTROPHIC,
    "it would expose a private key ({}). Use the .pub file, or pass the key to ssh with -i",
)
KEY_FOLDER = _rule(
    "key-folder",
    Verdict.CATASTROPHIC,
    "it would change {}, among the user's keys. Tell the user what to change",
)
SUDO = _rule(
    "sudo",
    Verdict.CATASTROPHIC,
    "{} runs as another user. Do without it, or give the user the command to run",
)
FORK_BOMB = _rule(
    "fork-bomb",
    Verdict.CATASTROPHIC,
    "the function {} would multiply without end. Remove the recursion",
)
FIREWALL = _rule(
    "firewall",
    Verdict.CATASTROPHIC,
    "{} would change the firewall or the network. Give the user the command to run",
)
WORLD_WRITABLE = _rule(
    "world-writable",
    Verdict.CATASTROPHIC,
    "mode {} lets everyone write. Grant only what is needed, such as 755, 644 or u+x",
)

# The user's own rules bring their reasons with them, and cannot be switched off by name.
ALLOW_RULE = Rule("allow-rule", Verdict.ROUTINE, "{}")
ASK_RULE = Rule("ask-rule", Verdict.SENSITIVE, "{}")
DENY_RULE = Rule("deny-rule", Verdict.CATASTROPHIC, "{}")
BROKEN_CONFIG = Rule("broken-config", Verdict.RISKY, "{}")

# Without these the guard would vouch for what it has not seen.
ALWAYS_ON = (UNACCOUNTED, UNKNOWN_VALUE, UNCLEAR_OPTION, OTHER_TOOL, LIMIT)


def without_advice(reason: str) -> str:
    """A reason's first sentence. What follows it is for the model."""
    return reason.partition(". ")[0]
