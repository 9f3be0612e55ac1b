"""What the name of a variable says: that it is harmless, steers programs, or holds a secret."""

# Setting one of these changes nothing that matters.
HARMLESS = set(
    """
    CI LANG LANGUAGE TZ TERM NO_COLOR FORCE_COLOR CLICOLOR DEBUG VERBOSE PORT RUST_BACKTRACE
    RUST_LOG CARGO_TERM_COLOR GOOS GOARCH CGO_ENABLED GOMAXPROCS LOG_LEVEL PYTHONUNBUFFERED
    PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8 PYTHONIOENCODING PYTHONFAULTHANDLER
    NODE_NO_WARNINGS GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_AUTHOR_DATE GIT_COMMITTER_NAME
    GIT_COMMITTER_EMAIL GIT_COMMITTER_DATE GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GH_REPO
    HOMEBREW_NO_AUTO_UPDATE CARGO_INCREMENTAL CARGO_BUILD_JOBS RUST_TEST_THREADS
    """.split()
)
# Shells act on these even when they are not exported. They evaluate the numeric ones, which can
# run commands.
SHELL_OWN = set(
    """
    PATH HOME PWD OLDPWD IFS CDPATH FPATH ENV SHELL SHELLOPTS GLOBIGNORE TMPDIR PS1 PS2 PS3 PS4
    PROMPT4 NULLCMD READNULLCMD ZDOTDIR TMPPREFIX STTY ARGV0 _ RANDOM SRANDOM SECONDS OPTIND LINENO
    LINES COLUMNS SHLVL MAILCHECK TMOUT PPID UID EUID GID EGID USER USERNAME FUNCNEST EXECIGNORE
    POSIXLY_CORRECT KEYTIMEOUT LISTMAX SAVEHIST ERRNO TRY_BLOCK_ERROR PIPESTATUS GROUPS FUNCNAME
    DIRSTACK MODULE_PATH path cdpath fpath manpath module_path argv commands aliases functions
    options histchars dirstack pipestatus mailpath psvar fignore
    """.split()
)
SHELL_FAMILIES = ("BASH", "ZSH", "HIST", "EPOCH")

# A name steers programs if it has one of these words, or starts or ends with one of the next.
STEERING_WORDS = set(
    """
    OPTS OPTIONS ADDOPTS ARGS CMD COMMAND SHELL EDITOR VISUAL PAGER BROWSER PROXY WRAPPER RUNNER
    PLUGINS REGISTRY LD DYLD GIT GH SSH NPM PIP UV CARGO DOCKER CC CXX AR RUSTC XDG
    PYTHON PERL RUBY MAKE LESS
    """.split()
)
STEERING_STARTS = ("PYTHON", "PERL5", "PERLLIB", "RUBY", "MAKEFILES", "CMAKE", "KUBECONFIG")
STEERING_ENDINGS = ("FLAGS", "ASKPASS", "TOOLCHAIN", "LESSOPEN", "LESSCLOSE", "LESSKEY")
# These words name a place. It is a place for code or options only if it is a tool's own.
PLACE_WORDS = {"PATH", "HOME", "DIR", "ROOT", "CONFIG", "CONF", "RC", "INDEX"}
TOOLS = set(
    """
    JAVA JDK GRADLE MAVEN M2 GEM BUNDLE NODE YARN PNPM BUN DENO RUSTUP GO PKG LIBRARY INCLUDE CMAKE
    RIPGREP CURL WGET OPENSSL DOTNET DEVELOPER SDK ANDROID MIX LUA COMPOSER PYENV CONDA VIRTUAL
    COMPILER GCC GCONV TF HELM AWS CLOUDSDK CLAUDE MISE ASDF ESLINT PRETTIER BAT
    """.split()
)

SECRET_WORDS = set(
    """
    TOKEN SECRET SECRETS CREDENTIAL CREDENTIALS CREDS APIKEY WEBHOOK COOKIE PRIVATE JWT BEARER
    """.split()
)
SECRET_PARTS = """
    PASSW PASSPHRASE CONNECTIONSTRING CONNSTR AUTHCONFIG AUTHHEADER APIKEY ACCESSKEY
""".split()
SECRET_LAST_WORDS = set("KEY KEYS PASS PW PWD PAT AUTH DSN URI SALT PGPASS".split())
SECRET_ENDINGS = ("TOKEN", "SECRET", "_KEY_ID", "_KEY_BASE", "BW_SESSION")
# The addresses of these hold passwords.
STORES = "DB DATABASE POSTGRES PG SQL MONGO REDIS AMQP RABBIT BROKER SMTP CLOUDINARY".split()

# Printing one of these, or one whose last word is among the next, shows nothing private.
PRINTABLE = set(
    """
    LOGNAME HOSTNAME HOST HOSTTYPE OSTYPE MACHTYPE EDITOR VISUAL PAGER BROWSER DISPLAY TMUX
    COLORTERM TERM_PROGRAM TMP TEMP GOROOT GOBIN GOMODCACHE GOCACHE GOFLAGS GOPRIVATE KUBECONFIG CC
    CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS RUSTFLAGS SDKROOT NODE_OPTIONS CLAUDECODE SSH_TTY
    WAYLAND_DISPLAY GITHUB_REPOSITORY GITHUB_ACTIONS GITHUB_WORKSPACE TOKENIZERS_PARALLELISM
    CUDA_VISIBLE_DEVICES
    """.split()
)
PRINTABLE_LAST_WORDS = set(
    """
    HOME DIR DIRS ROOT PREFIX FILE BIN SOCK VERSION PORT REGION PROFILE LEVEL ARCH PID SHA BRANCH
    ENV ENVIRONMENT
    """.split()
)
# A test may be given a secret, and these then hold it.
LEFT_BY_A_TEST = ("_", "match")


def is_secret(name: str) -> bool:
    upper = name.upper()
    words = upper.split("_")
    if name in PRINTABLE or name in SHELL_OWN or words[-1] in ("FILE", "PATH", "DIR"):
        return False  # At most it says where a secret is.
    if "URL" in words and any(store in upper for store in STORES):
        return True
    if words[-1] in SECRET_LAST_WORDS or not SECRET_WORDS.isdisjoint(words):
        return True
    return _has_secret_part(upper)


def _has_secret_part(upper: str) -> bool:
    if upper.endswith(SECRET_ENDINGS) or upper.startswith("OP_SESSION"):
        return True
    return any(part in upper.replace("_", "") for part in SECRET_PARTS)


def is_printable(name: str) -> bool:
    """Whether its value is known to be harmless."""
    if name in LEFT_BY_A_TEST or is_secret(name):
        return False
    if name in HARMLESS or name in PRINTABLE or name in SHELL_OWN:
        return True
    if name.startswith(("LC_", "XDG_", "MAX_", "NUM_")) or not name.isidentifier():  # Such as $1.
        return True
    return name.endswith("PATH") or name.rpartition("_")[2] in PRINTABLE_LAST_WORDS


def is_shells_own(name: str) -> bool:
    return name in SHELL_OWN or name.startswith(SHELL_FAMILIES)


def steers_programs(name: str) -> bool:
    upper = name.upper()
    words = upper.split("_")
    if upper.endswith(("_TOKEN", "_PASSWORD", "FEATURE_FLAGS")):
        return False  # Even a tool's own token, such as GH_TOKEN, only logs in.
    if is_shells_own(name) or not STEERING_WORDS.isdisjoint(words):
        return True
    if upper.startswith(STEERING_STARTS) or upper.endswith(STEERING_ENDINGS):
        return True
    if len(words) == 1:
        return upper.endswith("PATH")  # Such as CLASSPATH.
    return names_place(name) and not TOOLS.isdisjoint(words)


def names_place(name: str) -> bool:
    return "PATH" in name.upper() or not PLACE_WORDS.isdisjoint(name.upper().split("_"))
