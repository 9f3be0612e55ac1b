"""Programs that reach other machines, and those that look after the keys for it."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit.access import mention, read, read_tree, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool
from bellhop.guard.rulekit.writes import write

LISTS_KEYS = (["--list-keys"], ["-k"], ["--list-secret-keys"], ["-K"])
RSYNC: Options = {"-e --rsh --exclude --include -f --filter": text, "--password-file": use}
SCP: Options = {"-i -o -P -F -J": text}


def ssh(call: Call) -> None:
    call.flag(rules.REMOTE)  # A key after -i is only used, and the rest runs on the other machine.


def transfer(call: Call) -> None:
    """A path with a colon is on another machine."""
    call.flag(rules.REMOTE if any(":" in word for word in call.args) else rules.EDIT)
    arguments = Arguments(call, RSYNC if call.name == "rsync" else SCP, mention)
    *sources, target = arguments.operands or [""]
    excluded = arguments.values("--exclude")
    if arguments.has("--include --include-from -f --filter -F"):
        excluded = []  # These can take a name back.
    for source in sources:
        if ":" not in source:
            read_tree(call, source, excluded)
    if target and ":" not in target:
        _check_target(call, target, arguments)


def _check_target(call: Call, target: str, arguments: Arguments) -> None:
    write(call, target)
    place = call.locate(target)
    deletes = any(name.startswith("--del") for name in arguments.given)
    if deletes and place and call.context.places.is_vital(place):
        call.flag(rules.WIPE, target, place)


def keygen(call: Call) -> None:
    arguments = check(call, rules.SYSTEM, text, {"-f -t -b -C -N -F -R -E -Y": text})
    files = arguments.values("-f")
    if arguments.has("-l -y -F -R -L -Y -e"):  # These make no key.
        for path in files:
            use(call, path)
        return
    for path in files or [os.path.expanduser("~/.ssh/id_ed25519")]:
        write(call, path)


def gpg(call: Call) -> None:
    if any(word.startswith("--export-secret") for word in call.args):
        call.flag(rules.PRIVATE_KEY, "gpg --export-secret-keys")
    elif call.args in LISTS_KEYS:
        call.flag(rules.READ)
    elif "-d" in call.args or "--decrypt" in call.args:
        always(rules.SECRET)(call)
    else:
        always(rules.SYSTEM)(call)


def openssl(call: Call) -> None:
    shows_key = "-text" in call.args and "x509" not in call.args
    is_public = not shows_key and ("-pubout" in call.args or "-noout" in call.args)
    options: Options = {
        "-in": use if is_public else read,
        "-key -inkey -signkey -CAkey -sign": use,
        "-out -keyout": write,
    }
    check(call, rules.SYSTEM, mention, options)


PROGRAMS = {
    "ssh autossh mosh ssh-copy-id": ssh,
    "scp sftp rsync": transfer,
    "ssh-keygen": keygen,
    "ssh-add": tool(rules.SYSTEM, use, {"-t -E": text}),
    "ssh-agent": always(rules.SYSTEM),
    "gpg gpg2": gpg,
    "openssl": openssl,
    "nc ncat netcat socat telnet ftp mail sendmail": tool(rules.REMOTE, read),
    "rclone ngrok cloudflared": tool(rules.REMOTE, read, {"--exclude": text, "--config": use}),
    "ping dig nslookup host whois traceroute nmap tcpdump ssh-keyscan": always(rules.NETWORK),
    "lynx w3m curlie grpcurl websocat yt-dlp": always(rules.NETWORK),
}
