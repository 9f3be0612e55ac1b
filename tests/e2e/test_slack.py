"""The real slack-sdk, against a Slack on loopback that answers as Slack's documentation says."""

import json
import os
import pty
import select
import socket
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bellhop.base import files, paths
from bellhop.slack import credential
from bellhop.slack.credential import Login
from tests.e2e.client import wait_for
from tests.support import ROOT, configure, payload, run_script

pytestmark = pytest.mark.e2e

SECRET = "hushhush"


class Slack(ThreadingHTTPServer):
    """Takes every message, once it has given each (status, body, headers) in `refusals`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoint)
        self.refusals, self.messages, self.times = [], [], []
        url = f"http://127.0.0.1:{self.server_port}"
        self.logins = {
            "webhook": Login(webhook=f"{url}/services/{SECRET}"),
            "token": Login(token=f"xoxb-{SECRET}", channel="#claude", api_url=f"{url}/api/"),
        }
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def answer(self, path, authorization, message):
        self.times.append(time.monotonic())
        if self.refusals:
            return self.refusals.pop(0)
        if path == f"/services/{SECRET}":
            self.messages.append(message)
            return 200, "ok", {}
        if path != "/api/chat.postMessage":
            return 404, "no_service", {}
        if authorization != f"Bearer xoxb-{SECRET}":
            return 200, {"ok": False, "error": "invalid_auth"}, {}
        self.messages.append(message)
        return 200, {"ok": True, "ts": f"1700000000.{len(self.messages):06}"}, {}


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, body, headers = self.server.answer(
            self.path, self.headers["Authorization"], message
        )
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def slack():
    with Slack() as server:
        yield server
        server.shutdown()


@pytest.fixture(params=["webhook", "token"])
def login(slack, request):
    credential.save(slack.logins[request.param])
    return slack.logins[request.param]


def bellhop(*args, input="", **env):
    """Returns the exit code and all that it printed."""
    done = run_script("bellhop", input, *args, env=env, timeout=60)
    printed = done.stdout + done.stderr
    assert SECRET not in printed and "Traceback" not in printed
    return done.returncode, printed


def test_setup_from_the_environment_tests_the_token_and_keeps_it_private(slack):
    token = slack.logins["token"]
    setup = ("slack", "setup", "--channel", token.channel, "--api-url", token.api_url)
    assert "wrong or revoked" in bellhop(*setup, BELLHOP_SLACK_TOKEN="xoxb-mistyped")[1]
    assert not credential.exists()
    assert bellhop(*setup, BELLHOP_SLACK_TOKEN=token.token)[0] == 0
    assert (credential.load(), os.stat(credential.path()).st_mode & 0o777) == (token, 0o600)
    assert [message["channel"] for message in slack.messages] == ["#claude"]


def test_setup_hides_what_is_typed(slack):
    ours, theirs = pty.openpty()
    shown = bytearray()

    def has_shown(words):
        while select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 4096))
        return words in shown

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [ROOT / "bin/bellhop", "slack", "setup"], start_new_session=True, **streams
    ):
        try:
            wait_for(lambda: has_shown(b"(hidden): "), explain=shown.decode)
            os.write(ours, f"{slack.logins['webhook'].webhook}\n".encode())
            wait_for(lambda: has_shown(b"Alerts go to"), explain=shown.decode)
        finally:
            os.close(ours)
            os.close(theirs)
    assert SECRET not in shown.decode()
    assert credential.load() == slack.logins["webhook"]


def test_a_long_message_arrives_cut_and_unable_to_ping(slack, login):
    body = "\ufeff<!channel> café\r\n" + "x" * 5000
    code, printed = bellhop(
        "slack", "send", "-", "--title", "Release", "--status", "success", input=body
    )
    assert code == 0 and "was cut" in printed
    ((title, section, footer),) = [message["blocks"] for message in slack.messages]
    assert (title["text"]["text"], len(section["text"]["text"])) == ("Release", 3000)
    assert section["text"]["text"].startswith("&lt;!channel&gt; café\nxxx")
    assert "Success" in footer["elements"][0]["text"]


def test_the_trial_says_what_to_do_if_nothing_arrives(slack, login):
    assert "If it did not reach you" in bellhop("try", "slack")[1]
    assert slack.messages[0]["text"].startswith("A sample project has finished")


@pytest.mark.parametrize(
    ("method", "status", "body", "explanation"),
    [
        ("token", 200, {"ok": False, "error": "not_in_channel"}, "not_in_channel. Type /invite"),
        ("token", 200, {"ok": False, "error": "missing_scope"}, "the scope chat:write"),
        (
            "token",
            200,
            {"ok": False, "error": "something_new"},
            "refused the message: something_new.",
        ),
        (
            "token",
            200,
            "<html>Sign in to the Wi-Fi</html>",
            "HTTP 200, with an answer that is not Slack's",
        ),
        ("token", 200, "[]", "not Slack's usual one"),
        ("token", 503, "", "HTTP 503"),
        ("webhook", 404, "no_service", "The webhook is wrong or removed"),
        ("webhook", 410, "channel_is_archived", "The channel is archived"),
        ("webhook", 403, "action_prohibited", "An admin has restricted"),
        (
            "webhook",
            200,
            "<html>Sign in to the Wi-Fi</html>",
            "HTTP 200, with an answer that is not Slack's",
        ),
        ("webhook", 502, f"No route to /services/{SECRET}", "HTTP 502"),
    ],
)
def test_a_refusal_is_explained(slack, method, status, body, explanation):
    credential.save(slack.logins[method])
    slack.refusals.append((status, body, {}))
    code, printed = bellhop("slack", "send", "Hello")
    assert (code, len(slack.times)) == (1, 1)
    assert explanation in printed


def rate_limit(login, seconds):
    return (
        429,
        "rate_limited" if login.webhook else {"ok": False, "error": "ratelimited"},
        {"Retry-After": seconds},
    )


def test_a_short_rate_limit_is_waited_out(slack, login):
    slack.refusals.append(rate_limit(login, "2"))
    assert bellhop("slack", "send", "Hello") == (0, "Posted to Slack.\n")
    assert len(slack.messages) == 1 and slack.times[1] - slack.times[0] >= 2


@pytest.mark.parametrize(("seconds", "tries"), [("3600", 1), ("0", 3)])
def test_a_lasting_rate_limit_is_explained(slack, login, seconds, tries):
    slack.refusals += [rate_limit(login, seconds)] * 9
    code, printed = bellhop("slack", "send", "Hello")
    assert (code, len(slack.times)) == (1, tries)
    assert f"(429). Try again in {seconds} s" in printed


def test_a_slack_that_cannot_be_reached_is_explained():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        credential.save(Login(webhook=f"http://127.0.0.1:{deaf.getsockname()[1]}/{SECRET}"))
        assert "could not be reached" in bellhop("slack", "send", "Hello")[1]


def test_the_systems_certificates_are_trusted_and_no_others(slack, home):
    key, certificate = home / "key.pem", home / "certificate.pem"
    subject = ["-subj", "/CN=stand-in", "-addext", "subjectAltName=IP:127.0.0.1"]
    outputs = ["-keyout", key, "-out", certificate]
    make = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *subject, *outputs]
    subprocess.run(make, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    slack.socket = context.wrap_socket(slack.socket, server_side=True)
    credential.save(Login(webhook=slack.logins["webhook"].webhook.replace("http:", "https:")))
    assert "add its certificate" in bellhop("slack", "send", "Hello")[1]
    assert bellhop("slack", "send", "Hello", SSL_CERT_FILE=str(certificate))[0] == 0


def test_each_sessions_alerts_share_a_thread_and_hold_no_conversation(slack):
    credential.save(slack.logins["token"])
    configure(slack={"away_seconds": 0}, alerts={"banner": "off"})
    alerts = [("PermissionRequest.Bash", "a"), ("Stop", "b"), ("Stop", "a")]
    for count, (name, session) in enumerate(alerts, 1):
        run_script("alert", payload(name, session_id=session))
        wait_for(lambda count=count: len(slack.messages) == count)
    assert [(message["text"], message.get("thread_ts")) for message in slack.messages] == [
        ("app needs permission", None),
        ("app has finished", None),
        ("app has finished", "1700000000.000001"),
    ]
    assert "npm" not in str(slack.messages) and "Done" not in str(slack.messages)


def test_a_refused_alert_is_logged_without_the_credential(slack, login):
    configure(slack={"away_seconds": 0}, alerts={"banner": "off"})
    slack.refusals.append(rate_limit(login, "3600"))
    assert run_script("alert", payload("Stop")).stdout == ""
    log = paths.hooks_file("debug.log")
    wait_for(lambda: "slack: Slack is limiting" in files.read_text(log))
    assert SECRET not in files.read_text(log)
