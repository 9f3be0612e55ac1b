"""Programs that reach other machines."""

import os

from bellhop.guard import rules
from bellhop.guard.rulekit.access import mention, read, read_tree, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import Arguments, Options
from bellhop.guard.rulekit.tables import always, check, tool
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

CURL_DATA = "-d --data --data-binary --data-urlencode --data-ascii --json -F --form -H --header"


def data(call: Call, value: str) -> None:
    """`@file` and `name=<file` send a file."""
    for mark in "@<":
        if mark in value:
            path = value.partition(mark)[2].partition(";")[0]
            read(call, os.path.expanduser(path))


def saved(call: Call, path: str) -> None:
    write(call, path)
    if place := call.locate(path):
        call.context.downloads.add(place.real)


def download(call: Call) -> None:
    options: Options = {
        CURL_DATA: data,
        "-T --upload-file -K --config": read,
        "-o --output": saved,
        "-X -w -A -u --key": text,
    }
    if call.name == "wget":
        options = {"--post-file --body-file -i": read, "-O --output-document": saved, "-o": write}
    folders = "-P --directory-prefix" if call.name == "wget" else "--output-dir"
    arguments = check(call, rules.NETWORK, text, {**options, folders: write})
    for url in arguments.operands:
        if url.startswith("file:"):
            read(call, "/" + url.removeprefix("file:").lstrip("/"))
        elif arguments.has("-O --remote-name") != (call.name == "wget"):
            saved(
                call,
                os.path.join(*arguments.values(folders), url.partition("?")[0].rpartition("/")[2]),
            )
    call.output = values.DOWNLOAD


def ssh(call: Call) -> None:
    call.flag(rules.REMOTE)  # A key after -i is only used, and the rest runs on the other machine.


def transfer(call: Call) -> None:
    call.flag(rules.REMOTE if any(":" in word for word in call.args) else rules.EDIT)
    valued = "-e --rsh --exclude --include" if call.name == "rsync" else "-i -o -P -F -J"
    arguments = Arguments(call, {valued: text}, mention)
    *sources, target = arguments.operands or [""]
    for source in sources:
        if ":" not in source:
            read_tree(call, source)
    if target and ":" not in target:
        write(call, target)
        place = call.locate(target)
        if (
            place
            and call.context.places.is_vital(place)
            and any(name.startswith("--del") for name in arguments.given)
        ):
            call.flag(rules.WIPE, target)


def keygen(call: Call) -> None:
    arguments = check(call, rules.SYSTEM, text, {"-f -t -b -C -N -F -R -E -Y": text})
    only_looks = arguments.has("-l -y -F -R -L -Y -e")
    for path in arguments.values("-f") or [os.path.expanduser("~/.ssh")] * (not only_looks):
        (mention if only_looks else write)(call, path)


def gpg(call: Call) -> None:
    if any(word.startswith("--export-secret") for word in call.args):
        call.flag(rules.PRIVATE_KEY, "gpg --export-secret-keys")
    elif (
        call.args[:1] in (["--list-keys"], ["-k"], ["--list-secret-keys"], ["-K"])
        and len(call.args) == 1
    ):
        call.flag(rules.READ)
    else:
        always(rules.SECRET if {"-d", "--decrypt"} & set(call.args) else rules.SYSTEM)(call)


def openssl(call: Call) -> None:
    is_public = "-pubout" in call.args or (
        "-noout" in call.args and ("-text" not in call.args or "x509" in call.args)
    )
    check(call, rules.SYSTEM, mention, {"-in": mention if is_public else read, "-out": write})


PROGRAMS = {
    "curl wget http https xh aria2c": download,
    "ssh autossh mosh ssh-copy-id": ssh,
    "scp sftp rsync": transfer,
    "ssh-keygen": keygen,
    "ssh-add ssh-agent ssh-keyscan": always(rules.SYSTEM),
    "gpg gpg2": gpg,
    "openssl": openssl,
    "nc ncat netcat socat telnet ftp mail sendmail rclone ngrok cloudflared": tool(
        rules.REMOTE, read
    ),
    "ping dig nslookup host whois traceroute nmap tcpdump lynx w3m curlie grpcurl websocat yt-dlp": always(
        rules.NETWORK
    ),
}
