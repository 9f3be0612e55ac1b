"""The several spellings of common programs' options and subcommands, for deny and ask rules.

In a row, `f=force` says that `-f` is `--force`, and `D=delete+force` that `-D` is both. A colon
ends an option that takes a value. A row for a subcommand goes over the row for its program, and
that goes over USUAL.
"""

USUAL = "f=force r=recursive R=recursive y=yes a=all g=global q=quiet v=verbose"
PROGRAMS = {
    "git": "C=directory: c=config-value: n=dry-run i=interactive",
    "gh": "R=repo: t=title: b=body: F=body-file:",
    "rm": "d=dir i=interactive",
    "cp mv": "a=archive n=no-clobber i=interactive t=target-directory:",
    "ln": "s=symbolic",
    "chmod chown chgrp": "f=silent r=r",
    "sed": "i=in-place e=expression: f=file: n=quiet E=regexp-extended r=regexp-extended",
    "tail": "f=follow n=lines:",
    "grep": "e=regexp: f=file: i=ignore-case v=invert-match a=text",
    "tar": "x=extract c=create t=list f=file: C=directory: z=gzip r=append",
    "kill pkill killall": "s=signal: f=full",
    "rsync": "a=archive n=dry-run z=compress e=rsh: R=relative",
    "curl": "X=request: d=data: H=header: o=output: k=insecure L=location F=form: u=user: "
    "T=upload-file: f=fail s=silent O=remote-name",
    "wget": "O=output-document:",
    "make": "f=file: C=directory: B=always-make n=dry-run k=keep-going",
    "npm": "D=save-dev S=save E=save-exact w=workspace:",
    "pnpm yarn bun": "D=save-dev S=save E=save-exact w=workspace",
    "pip uv": "U=upgrade r=requirement: e=editable i=index-url: f=find-links:",
    "cargo": "r=release p=package: F=features:",
    "pytest": "x=exitfirst k=keyword: m=marker:",
    "apt apt-get": "f=fix-broken",
    "docker podman docker-compose": "v=volumes d=detach i=interactive t=tty e=env: u=user: H=host:",
    "kubectl oc": "n=namespace: f=filename A=all-namespaces l=selector: o=output: c=container:",
    "helm": "n=namespace: f=values: A=all-namespaces i=install",
    "psql": "c=command: d=dbname: f=file: h=host: U=username:",
    "mysql": "e=execute: D=database: h=host: u=user:",
    "crontab": "r=remove",
}
SUBCOMMANDS = {
    "git push": "d=delete u=set-upstream o=push-option:",
    "git commit": "n=no-verify m=message: F=file: c=reedit-message: C=reuse-message: S=gpg-sign "
    "s=signoff p=patch e=edit",
    "git add": "A=all u=update p=patch N=intent-to-add",
    "git branch": "d=delete D=delete+force m=move M=move+force c=copy C=copy+force r=remotes",
    "git tag": "d=delete m=message: a=annotate s=sign l=list",
    "git checkout": "b=branch: B=branch+force: p=patch m=merge",
    "git switch": "c=create: C=force-create: d=detach",
    "git restore": "S=staged W=worktree s=source: p=patch",
    "git clean": "e=exclude:",
    "git stash": "u=include-untracked k=keep-index m=message: p=patch",
    "git merge": "m=message: n=no-stat s=strategy: X=strategy-option:",
    "git rebase": "x=exec: f=force-rebase s=strategy: X=strategy-option:",
    "git pull": "r=rebase p=prune",
    "git fetch": "p=prune t=tags",
    "git config": "f=file: l=list e=edit",
    "gh api": "X=method: f=raw-field: F=field: H=header: q=jq:",
    "gh merge": "d=delete-branch s=squash m=merge r=rebase",
    "docker run": "v=volume: p=publish: w=workdir:",
    "docker compose": "f=file p=project-name:",
    "docker build": "f=file: t=tag:",
}
# These spell a long option with one dash, so `-delete` is not six letters.
ONE_DASH = {"find", "terraform", "tofu", "go", "java", "xcodebuild", "ffmpeg", "openssl", "gcc"}
# These accept the start of a long option, such as `--har` for `--hard`.
ABBREVIATING = {"git", "rm", "cp", "mv", "ln", "chmod", "chown", "sed", "tar", "wget", "pip"}
# Options in their own right, though each is the start of another.
WHOLE_OPTIONS = {"--all", "--tag", "--no", "--dir", "--file", "--stat", "--merge", "--in", "--to"}
# With one of these added, it is still the command that an exact rule names.
INCIDENTAL = {"--quiet", "--silent", "--verbose", "--no-pager", "--set-upstream"}
# These run every task on the line, so `make test deploy` is also `make deploy`.
MANY_TASKS = {"make", "just", "task", "rake", "gradle", "gradlew", "mvn", "mvnw"}
VERBS = {
    "git": {"stage": "add"},
    "npm": {
        "i": "install",
        "in": "install",
        "add": "install",
        "rm": "uninstall",
        "un": "uninstall",
        "remove": "uninstall",
        "t": "test",
        "run-script": "run",
        "x": "exec",
        "up": "update",
    },
    "pnpm": {"i": "install", "rm": "remove", "un": "remove", "uninstall": "remove", "up": "update"},
    "bun": {"i": "install", "a": "add", "rm": "remove"},
    "brew": {"rm": "uninstall", "remove": "uninstall"},
    "cargo": {"b": "build", "r": "run", "t": "test", "c": "check"},
    "helm": {"delete": "uninstall", "del": "uninstall", "un": "uninstall"},
}


class Spellings:
    """The options of one program, for the subcommand that is among `words`."""

    def __init__(self, program: str, words: list[str]) -> None:
        self.program = program
        self.long_names: dict[str, list[str]] = {}
        self.with_value: set[str] = set()
        rows = [USUAL]
        rows += [row for names, row in PROGRAMS.items() if program in names.split()]
        verbs = VERBS.get(program, {})
        subcommands = [f"{program} {verbs.get(word, word)}" for word in words]
        self.title = next((key for key in subcommands if key in SUBCOMMANDS), program)
        rows.append(SUBCOMMANDS.get(self.title, ""))
        for entry in " ".join(rows).split():
            letter, _, names = entry.removesuffix(":").partition("=")
            self.long_names[letter] = ["--" + name for name in names.split("+")]
            if entry.endswith(":"):
                self.with_value.add(self.long_names[letter][0])

    def stands_for(self, given: str, wanted: str) -> bool:
        """Whether `given` is short for the long option `wanted`."""
        if self.program not in ABBREVIATING or given in WHOLE_OPTIONS or len(given) < 4:
            return False
        # `--force` is not short for `--force-with-lease`.
        return wanted.startswith(given) and not wanted.startswith(given + "-")
