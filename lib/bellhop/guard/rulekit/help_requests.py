"""Recognises a call such as `gh pr merge --help`, which prints help and does nothing else.

This holds only for programs that are known to stop at --help wherever it stands. BSD's `rm x
--help` deletes x, and `pnpm deploy:web --help` runs a script.
"""

MAX_SUBCOMMANDS = 4
# Whatever their subcommands are.
ALWAYS_STOP = """
    apt apt-get argocd az biome brew cdk conda docker docker-compose doctl eksctl fly flyctl gcloud
    gem golangci-lint goreleaser helm hk kind kubectl mamba meson micromamba minikube mkdocs npm oc
    pip pipx playwright podman poetry pre-commit prek prisma pulumi ruff rustup supabase systemctl
    terraform tofu twine uv vercel wrangler
"""
# These take any other first word for an alias, a script or a task.
STOP_AFTER = {
    "gh": """
        alias api attestation auth browse cache codespace config extension gist gpg-key issue label
        org pr project release repo ruleset run search secret ssh-key status variable workflow
    """,
    "cargo": """
        add bench build check clean clippy doc fetch fix fmt init install login new nextest owner
        package publish remove run search test tree uninstall update vendor yank
    """,
    "go": "build clean get install list mod test vet work",
    "pnpm": "add audit dedupe install link outdated pack patch prune publish remove store update",
    "yarn": "add cache config install link pack publish remove upgrade",
    "bun": "add build install link pm publish remove test update",
    "deno": "add bench check compile fmt install lint publish test",
    "dotnet": "add build clean ef new nuget pack publish remove restore test tool workload",
    "swift": "build package test",
    "mise": "install ls plugins settings uninstall upgrade use",
    "bundle": "add clean config install lock remove update",
}
# git shows a manual only when --help comes straight after the subcommand.
ONE_SUBCOMMAND = ("git",)
# What follows one of these may be another program, which gets the --help.
USUALLY_PASSES_ON = "run runpip exec x ssh rsh debug sh shell kubectl"
PASSES_ON = {
    "gh": "exec ssh",
    "gcloud": "ssh",
    "npm": "run run-script rum urn exec x create init innit explore",
    "brew": "exec sh ruby irb",
    "dotnet": "run exec",
}


def is_harmless(program: str, subcommands: list[str]) -> bool:
    """Whether the program only prints help when --help follows these words."""
    if not 0 < len(subcommands) <= MAX_SUBCOMMANDS:
        return False
    if not all(word[:1].isalpha() and word.replace("-", "").isalnum() for word in subcommands):
        return False
    if not set(subcommands[:-1]).isdisjoint(PASSES_ON.get(program, USUALLY_PASSES_ON).split()):
        return False
    if program in ONE_SUBCOMMAND:
        return len(subcommands) == 1
    return program in ALWAYS_STOP.split() or subcommands[0] in STOP_AFTER.get(program, "").split()
