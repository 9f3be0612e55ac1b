"""Takes off what only starts another program, such as `npx`, `python -m` or `bundle exec`."""

import os

from bellhop.guard.losses.invocation import after_options
from bellhop.guard.programs.index import family_of, usual_name

# Each launcher's words, and its options that take a value.
LAUNCHERS = {
    "npx": "-p --package",
    "pnpx": "",
    "bunx": "-p --package",
    "bun x": "-p --package",
    "npm exec": "-p --package -w --workspace",
    "npm x": "-p --package -w --workspace",
    "pnpm dlx": "--package",
    "pnpm exec": "",
    "yarn dlx": "-p --package",
    "yarn exec": "",
    "uvx": "--from --with -p --python",
    "uv tool run": "--from --with -p --python",
    "uv run": "--with --project --directory -p --python --env-file --extra --group --package",
    "pipx run": "--spec --python",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "conda run": "-n --name -p --prefix",
    "bundle exec": "",
    "spring": "",
    "php": "-d -c",
    "symfony console": "",
    "sail": "",
    "dotenv": "-e -f -c -v",
    "railway run": "-s --service -e --environment",
    "heroku run": "-a --app -r --remote -e --env -s --size",
    "microk8s kubectl": "",
    "k3s kubectl": "",
    "minikube kubectl": "",
    "gosu": "",
    "parallel": "-j --jobs -n -N -I",
    "go run": "-tags",
}
PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
MANAGER_VERBS = "add install i remove rm un uninstall update up upgrade why info view test t prune"
MANAGER_OPTIONS = "-C --dir --cwd -F --filter --prefix -w --workspace"
INTERPRETERS = {"python", "node", "tsx", "ts-node", "ruby", "bash", "sh", "zsh"}
OTHER_NAMES = {"firebase-tools": "firebase", "netlify-cli": "netlify", "bellhop-hooks": "bellhop"}
OTHER_NAMES |= {"k": "kubectl", "tf": "terraform"}  # The usual aliases.
# Among the first words of a program that no table knows, one of these starts a command.
WELL_KNOWN = """
    terraform tofu terragrunt pulumi cdk kubectl helm docker aws gcloud az ssh psql mysql mongosh
    dropdb redis-cli prisma sqlx rails rake alembic restic borg rclone
""".split()
OPEN_ENDED = ("nix", "direnv", "cargo")  # These have a table, and start any program too.
# These open or look up what they are given.
VIEWERS = "code cursor subl idea zed tldr man info apropos whatis pydoc ri perldoc say".split()
MAX_LEADING_WORDS = 8
MAX_LAUNCHERS = 6


def spellings(argv: list[str]) -> list[list[str]]:
    """The command as it is written, and then as it is behind each of its launchers."""
    found = [[_program_name(argv[0]), *argv[1:]]]
    while len(found) <= MAX_LAUNCHERS and (inner := _launched(found[-1])):
        found.append([_program_name(inner[0]), *inner[1:]])
    return found


def _program_name(word: str) -> str:
    """The program in a path, or in a package such as `prisma@latest`."""
    name = os.path.basename(word).partition("@")[0].partition("==")[0]
    return OTHER_NAMES.get(name, usual_name(name))


def _launched(argv: list[str]) -> list[str]:
    name, args = argv[0], argv[1:]
    if name in INTERPRETERS:
        return _script(args)
    if name in PACKAGE_MANAGERS:
        args = after_options(args, MANAGER_OPTIONS)
    for launcher, valued in LAUNCHERS.items():
        if not launcher.startswith(name):
            continue
        program, *subcommands = launcher.split()
        if name == program and args[: len(subcommands)] == subcommands:
            return _after_launcher(launcher, after_options(args[len(subcommands) :], valued))
    if name in PACKAGE_MANAGERS:
        return _package_script(name, args)
    return _well_known_within(name, args)


def _well_known_within(name: str, args: list[str]) -> list[str]:
    """The command that an unfamiliar wrapper starts, as in `sshpass -e ssh HOST ...`."""
    if name in VIEWERS or (family_of(name) and name not in OPEN_ENDED):
        return []
    for at, word in enumerate(args[:MAX_LEADING_WORDS]):
        if word in WELL_KNOWN:
            return args[at:]
    return []


def _package_script(manager: str, args: list[str]) -> list[str]:
    """The script or installed program that a package manager runs, with its arguments."""
    if args[:1] == ["workspace"]:
        return [manager, *args[2:]]
    if args[:1] in (["run"], ["run-script"]):
        return after_options(args[1:], MANAGER_OPTIONS)
    if manager == "npm" or not args or args[0] in MANAGER_VERBS.split():
        return []
    return args


def _after_launcher(launcher: str, rest: list[str]) -> list[str]:
    if launcher.endswith((" kubectl", " console")):
        return [launcher.split()[-1], *rest]
    if launcher == "gosu":
        return rest[1:]
    if launcher == "parallel":
        return [word for word in " ".join(rest).split() if word not in (":::", "{}")]
    if len(rest) == 1:
        return rest[0].split()  # As in `heroku run "rake db:drop"`.
    return rest


def _script(args: list[str]) -> list[str]:
    """The module or script that an interpreter runs, with its arguments."""
    rest = after_options(args, "-W -X -r --require --import -I")
    options = args[: len(args) - len(rest)]
    if not rest or {"-c", "-e", "-n", "-p", "--eval", "-"} & set(options):
        return []
    if "-m" in options:
        return [rest[0].partition(".")[0], *rest[1:]]
    return [] if " " in rest[0] else rest
