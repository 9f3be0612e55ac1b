"""What one open prompt costs in processor time: all its hooks, and the programs that they start.

The desktop's programs are shell scripts here. Slack is on loopback, behind real TLS, and the hook
trusts the system's certificates as well as the stand-in's.
"""

import json
import os
import ssl
import subprocess
import time
from pathlib import Path

from tests.bench.timing import ROOT, environment, goal
from tests.slack_answers.workspace import Server
from tests.support import fake_program, payload

SETTLE_SECONDS, MEASURED_SECONDS = 8, 30
SCRIPTS = ("judge", "dialog", "slack-answer", "away", "alert")
IOREG = """case "$*" in *IOHIDSystem*) echo '"HIDIdleTime" = {}000000000';; esac"""
LSAPPINFO = """case "$1" in front) echo ASN:0x1:;; *) echo '"CFBundleIdentifier"="term"';; esac"""


def serve_slack(folder):
    """Returns the server, and a file of the certificates to trust."""
    key, certificate, trusted = (folder / name for name in ("key", "certificate", "trusted"))
    argv = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    argv += ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run(argv, check=True, capture_output=True)
    system = Path(ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt")
    trusted.write_text(system.read_text() + certificate.read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Server()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.start()
    return server, trusted


class OpenPrompt:
    """Every hook of one prompt, in a home of its own."""

    def __init__(self, home, idle_seconds, login=None, **variables):
        self.home = home
        fake_program(home / "bin", "ioreg", IOREG.format(idle_seconds))
        fake_program(home / "bin", "lsappinfo", LSAPPINFO)
        fake_program(
            home / "bin", "osascript", 'case "$*" in *dialog.js*) exec /bin/sleep 99; esac'
        )
        self.write(f".claude/sessions/{os.getpid()}.json", {"status": "waiting"})
        if login:
            self.write(".claude/hooks/bellhop/slack.json", login._asdict())
        self.write("session.jsonl", {})
        event = payload("PermissionRequest.Bash", cwd=str(home), tool_input={"command": "git push"})
        self.write("event.json", event | {"transcript_path": f"{home}/session.jsonl"})
        variables |= {"CLAUDE_PID": str(os.getpid()), "__CFBundleIdentifier": "term"}
        env = environment(home, PATH=f"{home}/bin", **variables)
        self.hooks = []
        for script in SCRIPTS:
            with open(home / "event.json") as stdin:
                argv = [ROOT / "bin" / script]
                self.hooks.append(
                    subprocess.Popen(argv, stdin=stdin, stdout=subprocess.DEVNULL, env=env)
                )

    def write(self, name, value):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(json.dumps(value) + "\n")

    def seconds_used(self):
        """By each process with this home, which finds detached ones too, and by their children."""
        used = {}
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if f"HOME={self.home}\0".encode() in (process / "environ").read_bytes():
                    fields = (process / "stat").read_text().rpartition(")")[2].split()
                    used[process.name] = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            except OSError:
                continue
        return used

    def answer(self):
        self.write(f".claude/sessions/{os.getpid()}.json", {"status": "busy", "statusUpdatedAt": 1})
        for hook in self.hooks:
            hook.wait(20)


def measure(home):
    if not os.path.exists("/proc/self/stat"):
        print("   This needs Linux's /proc.")
        return
    server, trusted = serve_slack(home)
    login = server.workspace.login._replace(api_url=f"https://localhost:{server.server_port}/api/")
    prompts = {
        "the user at the terminal": OpenPrompt(home / "here", 1),
        "the same, with Slack answers on": OpenPrompt(home / "ready", 1, login),
        "a dialog open": OpenPrompt(home / "dialog", 900),
        "a dialog open and Slack polled": OpenPrompt(
            home / "slack", 900, login, SSL_CERT_FILE=str(trusted)
        ),
    }
    try:
        time.sleep(SETTLE_SECONDS)
        before = {label: prompt.seconds_used() for label, prompt in prompts.items()}
        time.sleep(MEASURED_SECONDS)
        after = {label: prompt.seconds_used() for label, prompt in prompts.items()}
    finally:
        for prompt in prompts.values():
            prompt.answer()
        server.shutdown()
    assert len(server.workspace.calls["conversations.replies"]) > MEASURED_SECONDS / 4
    for label in prompts:
        seconds = sum(used - before[label].get(pid, 0) for pid, used in after[label].items())
        yield goal(f"open prompt, {label}", 100 * seconds / MEASURED_SECONDS, 1, "% of a core")
