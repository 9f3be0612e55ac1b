"""curl, wget and HTTPie, which fetch from a URL or send to one."""

import os

from bellhop.guard import rules
from bellhop.guard.paths import protected
from bellhop.guard.rulekit import addresses
from bellhop.guard.rulekit.access import read, text, use
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Arguments, Options
from bellhop.guard.rulekit.writes import write
from bellhop.shell import values

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
# All that a plain GET may have.
GET_FLAGS = """
    -s -S -f -i -I -k -v -4 -6 -N -q --silent --show-error --fail --fail-with-body --include --head
    --insecure --verbose --ipv4 --ipv6 --no-buffer --compressed --http1.1 --http2
    --retry-connrefused --retry-all-errors --no-progress-meter
"""
GET_VALUES = """
    -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -A --user-agent
    -X --request --noproxy
"""
GET_OPTIONS = {*f"{GET_FLAGS} {GET_VALUES} -H --header -w --write-out -o --output".split()}
PLAIN_HEADERS = ("accept:", "accept-encoding:", "accept-language:", "content-type:", "origin:")
# With one of these, the request is printed, or goes somewhere other than its URL says.
PRINTING = "-v --verbose --trace --trace-ascii --libcurl --debug --offline --print"
DIVERTING = "-x --proxy --preproxy --resolve --connect-to -K --config --socks5 --unix-socket"
# A page with one of these in its path may show a secret, or act although it is only fetched.
PRIVATE_PARTS = """
    secret token passw credential config setting environ actuator heapdump phpinfo apikey
""".split()
PRIVATE_WORDS = set(
    """
    env envs vars key keys debug dump auth login session sessions admin git ssh aws
    delete remove destroy drop reset clear flush purge truncate seed migrate shutdown quit kill stop
    restart logout deploy
    """.split()
)
# Docker, etcd, Redis, Vault, Consul and the debuggers of Chrome and Node answer to anyone.
PRIVATE_PORTS = ("2375", "2376", "2379", "6379", "8200", "8500", "9222", "9229")
PROXIES = ("http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
CURL_FILES = (".curlrc", "curlrc", ".config/curlrc")


def data(call: Call, value: str) -> None:
    """`@file` and `name=<file` send a file."""
    for mark in "@<":
        before, found, rest = value.partition(mark)
        if found and '"' not in before and " " not in before:  # Else it is text, such as JSON.
            read(call, os.path.expanduser(rest.partition(";")[0].strip('"')))


def saved(call: Call, path: str) -> None:
    write(call, path)
    if place := call.locate(path):
        call.context.downloads.add(place.real)


CURL: Options = {
    "-d --data --data-binary --data-urlencode --data-ascii --json -F --form": data,
    "-H --header -w --write-out": data,
    "-T --upload-file -K --config": read,
    "-o --output": saved,
    "-D --dump-header -c --cookie-jar --output-dir": write,
    "--key --cert -E --cacert --netrc-file": use,
    GET_VALUES + " -u --user -b --cookie -e --referer --data-raw --oauth2-bearer --url": text,
    GET_FLAGS: FLAG,
}
WGET: Options = {
    "--post-file --body-file -i": read,
    "-O --output-document": saved,
    "-o -P --directory-prefix": write,
    "--header --user --password --post-data -T --timeout -t --tries": text,
}


def curl(call: Call) -> None:
    arguments = Arguments(call, CURL, text)
    urls = arguments.operands + arguments.values("--url")
    call.flag(rules.LOCAL_GET if _is_local_get(call, arguments) else rules.NETWORK)
    _check_urls(call, arguments, urls)
    if arguments.has("-O --remote-name"):
        _save_by_name(call, urls, arguments.values("--output-dir"))


def wget(call: Call) -> None:
    call.flag(rules.NETWORK)
    arguments = Arguments(call, WGET, text)
    _check_urls(call, arguments, arguments.operands)
    if arguments.has("-d"):
        call.only_uses_secrets = False
    if not arguments.has("-O --output-document"):
        _save_by_name(call, arguments.operands, arguments.values("-P --directory-prefix"))


def httpie(call: Call) -> None:
    """The URL comes first, and the headers and fields follow it."""
    call.flag(rules.NETWORK)
    options: Options = {"-o --output": saved, "-a --auth -A --auth-type": text}
    arguments = Arguments(call, options, text)
    url, *fields = [word for word in arguments.operands if word not in METHODS] or [""]
    if url.startswith(":"):
        url = "localhost" + url
    _check_urls(call, arguments, [url])
    if arguments.has("-p"):
        call.only_uses_secrets = False
    for field in fields:
        data(call, field)


def _check_urls(call: Call, arguments: Arguments, urls: list[str]) -> None:
    call.output = values.DOWNLOAD
    for url in urls:
        if url.lower().startswith("file:"):
            read(call, "/" + url[len("file:") :].lstrip("/"))
    is_echoed = any(values.SECRET in layout for layout in arguments.values("-w --write-out"))
    if urls and not is_echoed and not arguments.has(f"{PRINTING} {DIVERTING}"):
        call.only_uses_secrets = all(addresses.may_receive_secrets(call, url) for url in urls)


def _save_by_name(call: Call, urls: list[str], folders: list[str]) -> None:
    for url in urls:
        saved(call, os.path.join(*folders, url.partition("?")[0].rpartition("/")[2]))


def _is_local_get(call: Call, arguments: Arguments) -> bool:
    """A GET to this machine, with no redirect, proxy, credential or body."""
    if not arguments.operands or not GET_OPTIONS.issuperset(arguments.given):
        return False
    if any(values.UNKNOWN in word or values.NAME in word for word in call.args):
        return False
    if not all(map(_is_plain_page, arguments.operands)) or not _has_plain_values(arguments):
        return False
    return not _has_proxy(arguments) and not _has_own_settings(call)


def _has_plain_values(arguments: Arguments) -> bool:
    if not set(arguments.values("-X --request")) <= {"GET", "HEAD"}:
        return False
    if any("%output" in layout for layout in arguments.values("-w --write-out")):
        return False
    headers = arguments.values("-H --header")
    if not "".join(headers + arguments.values("-A --user-agent")).isprintable():
        return False  # A line break would start another header.
    return all(header.lower().startswith(PLAIN_HEADERS) for header in headers)


def _is_plain_page(url: str) -> bool:
    address = addresses.Address(url)
    if address.scheme not in ("", "http", "https") or address.host not in addresses.THIS_MACHINE:
        return False
    if "@" in url or address.port.lstrip("0") in PRIVATE_PORTS:
        return False
    return _is_plain_path(address.path.lower().replace("%20", " "))


def _is_plain_path(path: str) -> bool:
    if any(mark in path for mark in ("%", "{", "[", "\\", "..", "/.", "_method", *PRIVATE_PARTS)):
        return False
    file = path.partition("?")[0]
    words = "".join(char if char.isalnum() else " " for char in path).split()
    is_secret = protected.is_secret(file) or protected.is_private_key(file)
    return PRIVATE_WORDS.isdisjoint(words) and not is_secret


def _has_proxy(arguments: Arguments) -> bool:
    if not any(os.environ.get(name) for name in PROXIES):
        return False
    lists = arguments.values("--noproxy") or [os.environ.get("no_proxy", "")]
    if lists == [""] and not arguments.has("--noproxy"):
        lists = [os.environ.get("NO_PROXY", "")]
    direct = lists[-1].replace(",", " ").split()
    hosts = {addresses.Address(url).host for url in arguments.operands}
    return direct != ["*"] and not hosts.issubset(direct)


def _has_own_settings(call: Call) -> bool:
    """A .curlrc can add any option, unless -q comes first."""
    folders = [os.environ.get(name) for name in ("CURL_HOME", "XDG_CONFIG_HOME")]
    folders.append(call.context.places.home)
    files = [os.path.join(folder, name) for folder in folders if folder for name in CURL_FILES]
    return call.args[0] != "-q" and any(map(os.path.exists, files))


PROGRAMS = {
    "curl": curl,
    "wget": wget,
    "http https xh aria2c": httpie,
}
