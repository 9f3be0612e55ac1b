"""Processes, packages, disks and the machine's own settings."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG
from bellhop.guard.rulekit.tables import always, bare, builder, check, lister, tool, verbs
from bellhop.shell import values

CHANGES = {
    "add",
    "del",
    "delete",
    "set",
    "change",
    "replace",
    "flush",
    "up",
    "down",
    "modify",
    "off",
    "on",
    "append",
}


def ps(call: Call) -> None:
    arguments = check(
        call, rules.READ, text, {"-o -O -p -u -U -C -t --sort": text, "-E": rules.SECRET}
    )
    if any("e" in word for word in arguments.operands[:1]) or "environ" in "".join(call.args):
        call.flag(rules.SECRET, "the environment of processes")


def firewall(call: Call) -> None:
    """Listing the rules is no change."""
    listing = {
        "-L",
        "-S",
        "-n",
        "-v",
        "-nL",
        "-nvL",
        "--list",
        "--line-numbers",
        "-s",
        "-sr",
        "-si",
        "rules",
        "info",
    }
    listing |= {"-t", "nat", "filter", "mangle", "all", "app", "list", "states"}
    is_listing = call.args[:1] in (["status"], ["list"]) and not any(
        ";" in word for word in call.args
    )
    is_query = all(
        word in listing
        or (word.isupper() and word.isalpha())
        or word.startswith(("--list", "--get"))
        for word in call.args
    )
    call.flag(rules.SYSTEM if is_listing or is_query else rules.FIREWALL)


def interface(call: Call) -> None:
    words = [word for word in call.args if not word.startswith("-")]
    if CHANGES & set(words) or (
        call.name == "ifconfig" and words[1:] not in ([], ["inet"], ["inet6"], ["ether"])
    ):
        call.flag(rules.FIREWALL)
    else:
        shows = call.name in ("ip", "ifconfig") and words[1:2] in ([], ["show"], ["list"], ["get"])
        call.flag(
            rules.READ
            if shows and set(call.args) - set(words) <= {"-a", "-4", "-6", "-br", "-j"}
            else rules.SYSTEM
        )


def sysctl(call: Call) -> None:
    check(call, rules.READ, text, {"-w --write -p --load --system -f": rules.SYSTEM})
    if call.args in (["-n", "hw.ncpu"], ["-n", "hw.logicalcpu"], ["-n", "hw.physicalcpu"]):
        call.output = values.NUMBER
    for word in call.args:
        if "=" in word:
            call.flag(rules.FIREWALL if word.startswith("net.") else rules.SYSTEM)


def partitions(call: Call) -> None:
    call.flag(
        rules.SYSTEM
        if {"-l", "-h", "--list", "print", "-p", "show"} & set(call.args)
        else rules.WIPE_DISK
    )


def format_disk(call: Call) -> None:
    is_image = "".join(call.args[-1:]).endswith(".img") and not any(
        "/dev/" in word for word in call.args
    )
    call.flag(rules.EDIT if is_image else rules.WIPE_DISK)


def services(call: Call) -> None:
    is_firewall = any(
        word.startswith(("firewalld", "ufw", "nftables", "iptables")) for word in call.args
    )
    always(rules.FIREWALL if is_firewall else rules.SYSTEM)(call)


def bellhop(call: Call) -> None:
    looks = call.args[:1] in (["explain"], ["log"], ["doctor"], ["ci"]) or call.args[:2] == [
        "config",
        "show",
    ]
    changes = call.args[:1] in (["config"], ["install"], ["uninstall"], ["policy"])
    call.flag(
        rules.READ
        if looks and "--judge" not in call.args
        else rules.SETTINGS
        if changes
        else rules.SYSTEM
    )


def claude(call: Call) -> None:
    changes = (
        "config mcp plugin plugins --dangerously-skip-permissions --permission-mode --settings"
    )
    call.flag(rules.SETTINGS if set(changes.split()) & set(call.args) else rules.INLINE_CODE)


INSTALL, SYSTEM = always(rules.INSTALL), always(rules.SYSTEM)
FACTS = lister({"-o --option -c --config-file": rules.INLINE_CODE})


def formula(call: Call, name: str) -> None:
    if name.endswith((".rb", ".json")) or ":" in name or name.count("/") > 1:
        call.flag(rules.OUTSIDE_CODE, name)  # brew runs a formula in order to read it.


PROGRAMS = {
    "ps": ps,
    "pgrep pidof lsof netstat pstree top vmstat iostat lsb_release": lister(),
    "ss": lister({"-K --kill": rules.KILL, "-D --diag": rules.EDIT}),
    "kill skill pkill killall xkill fuser shutdown reboot halt poweroff": lambda call: call.flag(
        rules.KILL
    ),
    "iptables ip6tables iptables-restore iptables-legacy iptables-nft": firewall,
    "nft ufw pfctl firewall-cmd socketfilterfw": firewall,
    "ip ifconfig route nmcli": interface,
    "ifup ifdown": lambda call: call.flag(rules.FIREWALL),
    "sysctl": sysctl,
    "mkfs mke2fs newfs mkswap wipefs blkdiscard": format_disk,
    "cryptsetup": lambda call: call.flag(
        rules.WIPE_DISK if {"luksFormat", "erase"} & set(call.args) else rules.SYSTEM
    ),
    "fdisk sfdisk gdisk sgdisk parted gpt": partitions,
    "mount": bare(rules.SYSTEM),
    "crontab": bare(rules.SYSTEM, "-l"),
    "umount at useradd userdel usermod passwd chsh swapoff modprobe service journalctl dmesg": SYSTEM,
    "systemctl": verbs(
        {
            "status is-active is-enabled list-units list-timers": lister(
                {"-H --host": rules.NETWORK}
            )
        },
        {"--user --no-pager": FLAG},
        services,
    ),
    "brew": verbs(
        {
            ". list ls info search outdated deps uses leaves config doctor desc": tool(
                rules.READ, formula
            ),
            "services": verbs({". list info": FACTS}, otherwise=SYSTEM),
        },
        {"--prefix --cellar --repository": text},
        INSTALL,
    ),
    "apt apt-get apt-cache dnf yum apk snap flatpak port": verbs(
        {"list show search policy info": FACTS}, otherwise=INSTALL
    ),
    "nix": verbs({"fmt": builder({"--option --expr": rules.INLINE_CODE})}, otherwise=INSTALL),
    "dpkg rpm pacman nix-env nix-shell nix-build nix-collect-garbage darwin-rebuild home-manager": INSTALL,
    "bellhop": bellhop,
    "claude": claude,
    "codex gemini aider": always(rules.INLINE_CODE),
}
