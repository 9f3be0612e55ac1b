"""Which variables steer programs, which are harmless, and which hold secrets."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit import access, task_names
from bellhop.guard.rulekit.call import Call
from bellhop.shell import values

HARMLESS = {
    *(
        "CI",
        "LANG",
        "LANGUAGE",
        "TZ",
        "TERM",
        "NO_COLOR",
        "FORCE_COLOR",
        "CLICOLOR",
        "DEBUG",
        "VERBOSE",
        "PORT",
    ),
    *(
        "RUST_BACKTRACE",
        "RUST_LOG",
        "CARGO_TERM_COLOR",
        "GOOS",
        "GOARCH",
        "CGO_ENABLED",
        "GOMAXPROCS",
        "LOG_LEVEL",
    ),
    *(
        "PYTHONUNBUFFERED",
        "PYTHONDONTWRITEBYTECODE",
        "PYTHONHASHSEED",
        "PYTHONUTF8",
        "NODE_NO_WARNINGS",
    ),
    *(
        "GIT_AUTHOR_NAME",
        "GIT_AUTHOR_EMAIL",
        "GIT_AUTHOR_DATE",
        "GIT_COMMITTER_NAME",
        "GIT_COMMITTER_EMAIL",
    ),
    *(
        "GIT_COMMITTER_DATE",
        "GIT_TERMINAL_PROMPT",
        "GIT_OPTIONAL_LOCKS",
        "GH_REPO",
        "HOMEBREW_NO_AUTO_UPDATE",
    ),
}
PAGERS = {"PAGER", "GIT_PAGER", "GH_PAGER", "MANPAGER", "AWS_PAGER", "GIT_EDITOR"}
SEARCH_PATHS = {"PYTHONPATH", "NODE_PATH", "MYPYPATH"}
SKIP_CHECKS = {"HUSKY", "SKIP", "LEFTHOOK", "HK", "OVERCOMMIT_DISABLE"}
# Shells act on these even when they are not exported. They evaluate the numeric ones, which can run commands.
SHELL_OWN = {
    *(
        "PATH",
        "HOME",
        "PWD",
        "OLDPWD",
        "IFS",
        "CDPATH",
        "FPATH",
        "ENV",
        "SHELL",
        "SHELLOPTS",
        "GLOBIGNORE",
        "TMPDIR",
    ),
    *(
        "PS1",
        "PS2",
        "PS3",
        "PS4",
        "PROMPT4",
        "NULLCMD",
        "READNULLCMD",
        "ZDOTDIR",
        "TMPPREFIX",
        "STTY",
        "ARGV0",
        "_",
    ),
    *(
        "RANDOM",
        "SRANDOM",
        "SECONDS",
        "OPTIND",
        "LINENO",
        "LINES",
        "COLUMNS",
        "SHLVL",
        "MAILCHECK",
        "TMOUT",
        "PPID",
    ),
    *(
        "UID",
        "EUID",
        "GID",
        "EGID",
        "USER",
        "USERNAME",
        "FUNCNEST",
        "EXECIGNORE",
        "POSIXLY_CORRECT",
        "KEYTIMEOUT",
    ),
    *(
        "LISTMAX",
        "SAVEHIST",
        "ERRNO",
        "TRY_BLOCK_ERROR",
        "PIPESTATUS",
        "GROUPS",
        "FUNCNAME",
        "DIRSTACK",
        "MODULE_PATH",
    ),
    *(
        "path",
        "cdpath",
        "fpath",
        "manpath",
        "module_path",
        "argv",
        "commands",
        "aliases",
        "functions",
        "options",
    ),
    *("histchars", "dirstack", "pipestatus", "mailpath", "psvar", "fignore"),
}
SHELL_FAMILIES = ("BASH", "ZSH", "HIST", "EPOCH")
STEERING_WORDS = {
    *(
        "PATH",
        "HOME",
        "DIR",
        "ROOT",
        "CONFIG",
        "CONF",
        "RC",
        "OPTS",
        "OPTIONS",
        "ADDOPTS",
        "FLAGS",
        "ARGS",
        "CMD",
    ),
    *(
        "COMMAND",
        "SHELL",
        "EDITOR",
        "VISUAL",
        "PAGER",
        "BROWSER",
        "PROXY",
        "WRAPPER",
        "RUNNER",
        "PLUGINS",
        "REGISTRY",
    ),
    *(
        "INDEX",
        "LD",
        "DYLD",
        "GIT",
        "GH",
        "SSH",
        "NPM",
        "PIP",
        "UV",
        "CARGO",
        "DOCKER",
        "CC",
        "CXX",
        "AR",
        "RUSTC",
    ),
}
STEERING_PARTS = (
    "PATH",
    "FLAGS",
    "PYTHON",
    "PERL",
    "RUBY",
    "LESS",
    "MAKE",
    "ASKPASS",
    "KUBECONFIG",
    "GOTOOLCHAIN",
)
INERT_VALUES = {
    "",
    "true",
    "false",
    "yes",
    "no",
    "on",
    "off",
    "test",
    "testing",
    "dev",
    "development",
    "debug",
}
SECRET_WORDS = (
    "TOKEN",
    "SECRET",
    "PASSW",
    "PASSPHRASE",
    "CREDENTIAL",
    "APIKEY",
    "WEBHOOK",
    "COOKIE",
    "PRIVATE",
)
SECRET_ENDINGS = (
    "_KEY",
    "_KEY_ID",
    "_PASS",
    "_PWD",
    "_PAT",
    "_AUTH",
    "_DSN",
    "_URI",
    "JWT",
    "PGPASS",
    "AUTH_HEADER",
)
STORES = (
    "DB",
    "DATABASE",
    "POSTGRES",
    "SQL",
    "MONGO",
    "REDIS",
    "AMQP",
    "BROKER",
)  # Their addresses hold passwords.
INHERITED = ("USER", "LOGNAME", "TMPDIR", "SHELL")


def inherited(name: str, home: str) -> str:
    """The value of a variable that the command itself does not set."""
    if name == "HOME":
        return home
    if name in ("?", "$", "#", "RANDOM", "SECONDS", "UID", "PPID"):
        return values.NUMBER
    if name in INHERITED and os.environ.get(name):
        return os.environ[name]
    return values.SECRET if is_secret(name) else values.UNKNOWN


def is_secret(name: str) -> bool:
    upper = name.upper().replace("_TOKENS", "")  # A count, as in MAX_TOKENS.
    is_login = upper.endswith("_URL") and any(store in upper for store in STORES)
    return (
        is_login
        or f"_{upper}".endswith(SECRET_ENDINGS)
        or any(word in upper for word in SECRET_WORDS)
    )


def check_local(call: Call, name: str, value: str) -> None:
    """A plain assignment reaches programs too, if the variable is already in the environment."""
    if name in SHELL_OWN or name.startswith(SHELL_FAMILIES) or name in os.environ:
        check_exported(call, name, value)


def check_exported(call: Call, name: str, value: str) -> None:
    upper = name.upper()
    if (
        name in HARMLESS
        or name.startswith("LC_")
        or (name in PAGERS and value in ("", "cat", "true"))
    ):
        return
    if (name in ("COLUMNS", "LINES") and value.isdecimal()) or (
        name == "NODE_OPTIONS" and _only_sizes_memory(value)
    ):
        return
    if name in SEARCH_PATHS:
        access.project(call, value)
    elif name in SKIP_CHECKS or "HOOK" in upper:
        call.flag(rules.SKIP_CHECKS, name)
    elif risk := task_names.rule_for_switch(name, value):
        call.flag(risk, name)
    elif (
        name in SHELL_OWN
        or name.startswith(SHELL_FAMILIES)
        or not STEERING_WORDS.isdisjoint(upper.split("_"))
        or any(part in upper for part in STEERING_PARTS)
    ):
        call.flag(rules.STEERING_VARIABLE, name)
    elif name != "NODE_ENV" and (
        "://" in value or not task_names.words(value[:200]).isdisjoint(("prod", "production"))
    ):
        call.flag(rules.REMOTE, name)
    elif value.lower() not in INERT_VALUES and not value.isdecimal():
        call.flag(rules.UNKNOWN_VARIABLE, name)
        access.mention(call, value)


def _only_sizes_memory(options: str) -> bool:
    harmless = (
        "--max-old-space-size",
        "--max_old_space_size",
        "--experimental-vm-modules",
        "--no-warnings",
    )
    return all(option.rstrip("=0123456789") in harmless for option in options.split())
