"""The built-in rules by name: each one's verdict, and its reason. `{}` is the program or path in question."""

from bellhop.guard.verdict import Verdict

REASONS = {
    Verdict.READ: {
        "read": "{} only reads",
    },
    Verdict.ROUTINE: {
        "build": "{} builds, tests, lints or formats the project",
        "local-git": "{} is local and loses nothing",
        "create": "makes {} in the project",
        "write-temp": "writes {} in a temporary folder",
    },
    Verdict.UNKNOWN: {
        "unknown": "no rule covers {}",
        "project-code": "runs the project's own {}",
        "git-history": "{} moves or rewrites local history",
        "unknown-variable": "sets {}, whose effect is not known",
    },
    Verdict.RISKY: {
        "delete": "deletes or discards ({})",
        "edit": "edits files ({})",
        "remote": "{} can change something remote",
        "network": "{} reaches the network",
        "install": "{} installs or downloads software",
        "kill": "{} stops processes or services",
        "system": "{} changes this machine or its settings",
        "inline-code": "{} runs code that is given in the call",
        "outside-code": "runs or uses {}, from outside the project",
        "read-outside": "reads {}, outside the project",
        "write-outside": "writes {}, outside the project",
        "risky-script": "the script {} does more than routine work",
        "skip-checks": "{} skips the project's checks",
        "steering-variable": "sets {}, which changes what programs run",
        "unknown-value": "depends on a value that only the shell will know ({})",
        "unclear-option": "has an option whose effect is not clear ({})",
        "unaccounted": "holds shell text that cannot be fully accounted for: {}",
        "other-tool": "built-in rules never approve {}",
    },
    Verdict.SENSITIVE: {
        "secret": "reads secrets ({})",
        "settings": "changes the settings or hooks of Claude Code, Bellhop or git ({})",
        "limit": "the call is too large to check: {}",
    },
    Verdict.CATASTROPHIC: {
        "wipe": "it would wipe {}. Name the exact files inside the project that should go",
        "wipe-disk": "it would overwrite or erase a disk ({}). Leave disks to the user",
        "run-download": "{} would run a download unread. Save it to a file, and let the user review and run it",
        "private-key": "it would expose a private key ({}). Use the .pub file, or pass the key to ssh with -i",
        "key-folder": "it would change {}, among the user's keys. Tell the user what to change",
        "sudo": "{} runs as another user. Do without it, or give the user the command to run",
        "fork-bomb": "the function {} would multiply without end. Remove the recursion",
        "firewall": "{} would change the firewall or the network. Give the user the command to run",
        "world-writable": "mode {} lets everyone write. Grant only what is needed, such as 755, 644 or u+x",
    },
}
VERDICTS = {rule: verdict for verdict, reasons in REASONS.items() for rule in reasons}
# Without these the guard would vouch for what it has not seen.
ALWAYS_ON = ("unaccounted", "unknown-value", "unclear-option", "other-tool", "limit")


def without_advice(reason: str) -> str:
    """What follows a reason's first sentence is for the model."""
    return reason.partition(". ")[0]
