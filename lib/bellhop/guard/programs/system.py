"""Processes, packages, disks and the machine's own settings."""

from bellhop.guard import rules
from bellhop.guard.rulekit.access import text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, bare, builder, check, lister, tool, verbs
from bellhop.shell import values

NETWORK_CHANGES = set(
    "add del delete set change replace flush up down modify off on append".split()
)
FIREWALL_LISTING = """
    -L -S -n -v -nL -nvL --list --line-numbers -s -sr -si rules info -t nat filter mangle all app
    list states --state --permanent status verbose numbered ruleset tables
""".split()
FIREWALL_QUERIES = ("--list", "--get", "--query", "--zone=")
# How a call starts that is known to only print.
FIREWALL_READS: dict[str, tuple[str, ...]] = {
    "firewall-cmd": ("--",),
    "iptables": ("-",),
    "ip6tables": ("-",),
    "nft": ("list",),
    "pfctl": ("-s",),
    "ufw": ("status",),
}
PROCESSOR_COUNTS = (["-n", "hw.ncpu"], ["-n", "hw.logicalcpu"], ["-n", "hw.physicalcpu"])
INSTALL = always(rules.INSTALL)
SYSTEM = always(rules.SYSTEM)
FACTS = lister({"-o --option -c --config-file": rules.INLINE_CODE})


def ps(call: Call) -> None:
    options: Options = {"-o -O -p -u -U -C -t --sort": text, "-E": rules.SECRET}
    letters = "".join(check(call, rules.READ, text, options).operands[:1])
    if "e" in letters or "environ" in "".join(call.args):
        call.flag(rules.SECRET, "the environment of processes")


def kill(call: Call) -> None:
    call.flag(rules.KILL)


def firewall(call: Call) -> None:
    """Listing the rules is no change."""
    is_listing = call.args[:1] in (["status"], ["list"]) and ";" not in "".join(call.args)
    is_check = call.name in ("iptables", "ip6tables") and call.args[:1] in (["-C"], ["--check"])
    only_queries = all(map(_only_queries_firewall, call.args))
    if only_queries and call.args and call.args[0].startswith(FIREWALL_READS.get(call.name, ())):
        call.flag(rules.READ)
    elif only_queries or is_listing or is_check:
        call.flag(rules.SYSTEM)
    else:
        call.flag(rules.FIREWALL)


def _only_queries_firewall(word: str) -> bool:
    is_chain = word.isupper() and word.isalpha()
    return is_chain or word in FIREWALL_LISTING or word.startswith(FIREWALL_QUERIES)


def interface(call: Call) -> None:
    words = [word for word in call.args if not word.startswith("-")]
    options = set(call.args) - set(words)
    if _changes_network(call.name, words):
        call.flag(rules.FIREWALL)
    elif call.name not in ("ip", "ifconfig") or not options <= {"-a", "-4", "-6", "-br", "-j"}:
        call.flag(rules.SYSTEM)
    elif words[1:2] in ([], ["show"], ["list"], ["get"]):
        call.flag(rules.READ)
    else:
        call.flag(rules.SYSTEM)


def _changes_network(program: str, words: list[str]) -> bool:
    if program == "ip" and words[1:2] in (["show"], ["list"]):
        return False  # What follows only filters, as in `ip addr show up`.
    if program == "ifconfig" and words[1:] not in ([], ["inet"], ["inet6"], ["ether"]):
        return True
    return not NETWORK_CHANGES.isdisjoint(words)


def switch_interface(call: Call) -> None:
    call.flag(rules.FIREWALL)


def sysctl(call: Call) -> None:
    check(call, rules.READ, text, {"-w --write -p --load --system -f": rules.SYSTEM})
    if call.args in PROCESSOR_COUNTS:
        call.output = values.NUMBER
    for word in call.args:
        if "=" in word:
            call.flag(rules.FIREWALL if word.startswith("net.") else rules.SYSTEM)


def partitions(call: Call) -> None:
    only_shows = {"-l", "-h", "--list", "print", "-p", "show"} & set(call.args)
    call.flag(rules.SYSTEM if only_shows else rules.WIPE_DISK)


def cryptsetup(call: Call) -> None:
    erases = {"luksFormat", "erase"} & set(call.args)
    call.flag(rules.WIPE_DISK if erases else rules.SYSTEM)


def pacman(call: Call) -> None:
    operation, *names = call.args or [""]
    is_query = operation in ("-Q", "-Qs", "-Qi", "-Ql", "-Qo", "-Ss", "-Si", "-F")
    if is_query and all(name[:1].isalnum() or name[:1] == "/" for name in names):
        call.flag(rules.READ)
    else:
        INSTALL(call)


def format_disk(call: Call) -> None:
    words = " ".join(call.args)
    is_image = words.endswith(".img") and "/dev/" not in words
    call.flag(rules.EDIT if is_image else rules.WIPE_DISK)


def services(call: Call) -> None:
    is_firewall = any(
        word.startswith(("firewalld", "ufw", "nftables", "iptables")) for word in call.args
    )
    always(rules.FIREWALL if is_firewall else rules.SYSTEM)(call)


def formula(call: Call, name: str) -> None:
    if name.endswith((".rb", ".json")) or ":" in name or name.count("/") > 1:
        call.flag(rules.OUTSIDE_CODE, name)  # brew runs a formula in order to read it.


PROGRAMS = {
    "ps": ps,
    "pgrep pidof lsof netstat pstree top vmstat iostat lsb_release": lister(),
    "ss": lister({"-K --kill": rules.KILL, "-D --diag": rules.EDIT}),
    "kill skill pkill killall xkill fuser shutdown reboot halt poweroff": kill,
    "iptables ip6tables iptables-restore iptables-legacy iptables-nft": firewall,
    "nft ufw pfctl firewall-cmd socketfilterfw": firewall,
    "ip ifconfig route nmcli": interface,
    "ifup ifdown": switch_interface,
    "sysctl": sysctl,
    "mkfs mke2fs newfs mkswap wipefs blkdiscard": format_disk,
    "cryptsetup": cryptsetup,
    "fdisk sfdisk gdisk sgdisk parted gpt": partitions,
    "mount": bare(rules.SYSTEM),
    "crontab": bare(rules.SYSTEM, "-l"),
    "umount at useradd userdel usermod passwd chsh swapoff modprobe": SYSTEM,
    "service journalctl dmesg supervisorctl pm2": SYSTEM,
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
    "pacman": pacman,
    "dpkg rpm nix-env nix-shell nix-build nix-collect-garbage": INSTALL,
    "darwin-rebuild home-manager": INSTALL,
    "codex gemini aider": always(rules.INLINE_CODE),
}
