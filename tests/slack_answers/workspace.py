"""A Slack workspace that keeps to the scopes, rate limits and sizes in Slack's documentation."""

import html
import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from bellhop.slack import api
from bellhop.slack.credential import Login

TOKEN = "xoxb-hushhush"
USER, STRANGER, BOT, DIRECT = "U0USER", "U0STRANGER", "U0BOT", "D0DIRECT"
NEEDS = {
    "auth.test": None,
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.open": "im:write",
    "conversations.replies": "im:history",
    "reactions.add": "reactions:write",
    "reactions.get": "reactions:read",
}


class Refused(Exception):
    def __init__(self, error, retry_after=0):
        self.error, self.retry_after = error, retry_after


class Posted:
    """A message, with what people can do to it."""

    def __init__(self, workspace, fields):
        self.workspace, self.fields = workspace, fields
        self.ts = f"1700000000.{len(workspace.messages) + 1:06}"
        self.reactions = defaultdict(list)
        workspace.messages.append(self)

    @property
    def text(self):
        """As it is drawn."""
        parts = []
        for block in self.fields.get("blocks", []):
            parts += [each["text"] for each in block.get("elements", [])]
            parts += [block["text"]["text"]] if "text" in block else []
        return html.unescape("\n".join(parts) or self.fields["text"])

    @property
    def offered(self):
        return [name for name, users in list(self.reactions.items()) if BOT in users]

    @property
    def thread(self):
        return [each for each in self.workspace.messages if each.fields.get("thread_ts") == self.ts]

    def tap(self, *names, user=USER):
        with self.workspace.lock:
            for name in names:
                self.reactions[name].append(user)

    def reply(self, text, user=USER, **fields):
        escaped = html.escape(text, quote=False)
        Posted(self.workspace, {"text": escaped, "user": user, "thread_ts": self.ts} | fields)

    def as_json(self):
        reactions = [{"name": name, "users": users} for name, users in self.reactions.items()]
        return self.fields | {"ts": self.ts, "reactions": reactions}


class Workspace:
    def __init__(self, api_url="http://127.0.0.1:9/api/"):
        self.login = Login("", TOKEN, DIRECT, api_url, answers_from=USER, answers_in=DIRECT)
        self.scopes = set(NEEDS.values())
        self.messages = []
        self.calls = defaultdict(list)  # The times of the calls of each method.
        self.over_limit = []
        self.trouble = lambda method: None  # It may raise Refused.
        self.lock = threading.RLock()

    @property
    def prompts(self):
        return [each for each in self.messages if "Session: " in each.text]

    def call(self, login, method, timeout=0, **arguments):
        """In place of `api.call`, for tests that need no network."""
        try:
            return self.answer(login.token, method, arguments)
        except Refused as refusal:
            raise api.CallFailed(refusal.error, refusal.error, refusal.retry_after) from None

    def answer(self, token, method, arguments):
        with self.lock:
            if token != TOKEN:
                raise Refused("invalid_auth")
            if NEEDS[method] and NEEDS[method] not in self.scopes:
                raise Refused("missing_scope")
            self.count(method)
            self.trouble(method)
            if arguments.get("channel", DIRECT) != DIRECT:
                raise Refused("channel_not_found")
            return {"ok": True} | getattr(self, method.replace(".", "_").lower())(arguments)

    def count(self, method):
        # Posting is held to one a second, with a short burst. The other methods are in Tier 3.
        most, seconds = (3, 3) if method == "chat.postMessage" else (50, 60)
        self.calls[method].append(time.time())
        if sum(at > time.time() - seconds for at in self.calls[method]) > most:
            self.over_limit.append(method)
            raise Refused("ratelimited", seconds)

    def find(self, ts):
        for message in self.messages:
            if message.ts == ts:
                return message
        raise Refused("message_not_found")

    def auth_test(self, arguments):
        return {"user_id": BOT}

    def conversations_open(self, arguments):
        if arguments["users"] != USER:
            raise Refused("user_not_found")
        return {"channel": {"id": DIRECT}}

    def chat_postmessage(self, arguments):
        check_blocks(arguments.get("blocks", []))
        message = Posted(self, arguments | {"user": BOT, "bot_id": "B0BOT"})
        return {"ts": message.ts, "channel": DIRECT, "message": message.as_json()}

    def chat_update(self, arguments):
        check_blocks(arguments["blocks"])
        self.find(arguments["ts"]).fields |= arguments
        return {}

    def reactions_add(self, arguments):
        self.find(arguments["timestamp"]).tap(arguments["name"], user=BOT)
        return {}

    def reactions_get(self, arguments):
        return {"message": self.find(arguments["timestamp"]).as_json()}

    def conversations_replies(self, arguments):
        parent, limit = self.find(arguments["ts"]), int(arguments.get("limit", 1000))
        thread = [each.as_json() for each in (parent, *parent.thread)]
        return {"messages": thread[:limit], "has_more": len(thread) > limit}


def check_blocks(blocks):
    texts = [block["text"]["text"] for block in blocks if block["type"] == "section"]
    sizes = [len(text.encode("utf-16-le")) // 2 for text in texts]
    if not all(0 < size <= 3000 for size in sizes) or sum(sizes) > 13_000:
        raise Refused("invalid_blocks")


class Server(ThreadingHTTPServer):
    """The workspace on loopback, for the real slack-sdk."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoint)
        self.workspace = Workspace(f"http://127.0.0.1:{self.server_port}/api/")

    def start(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        arguments = json.loads(body) if body.startswith("{") else dict(parse_qsl(body))
        arguments |= parse_qsl(address.query)
        token = self.headers["Authorization"].removeprefix("Bearer ")
        retry_after = 0
        try:
            answer = self.server.workspace.answer(token, address.path.split("/")[-1], arguments)
        except Refused as refusal:
            answer, retry_after = {"ok": False, "error": refusal.error}, refusal.retry_after
        self.send_response(429 if retry_after else 200)
        self.send_header("Content-Type", "application/json")
        if retry_after:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *args):
        pass
