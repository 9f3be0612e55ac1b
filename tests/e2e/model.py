"""A scripted model on loopback. A prompt made by `call` is answered with that tool call, and all else with text."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARK = "USE-TOOL "


def call(tool, **tool_input):
    return MARK + json.dumps({"name": tool, "input": tool_input})


def blocks(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def follow_prompt(request):
    last = blocks([message for message in request["messages"] if message["role"] == "user"][-1])
    texts = [block["text"] for block in last if MARK in block.get("text", "")]
    if texts and request.get("tools") and all(block["type"] != "tool_result" for block in last):
        return {"type": "tool_use", **json.JSONDecoder().raw_decode(texts[-1].split(MARK, 1)[1])[0]}
    return {"type": "text", "text": "All done."}


class Model(ThreadingHTTPServer):
    """Set `script` to answer differently: it maps a request to one content block."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Messages)
        self.requests = []
        self.script = follow_prompt
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def tool_results(self):
        """Each result that the model has been given, in order."""
        seen = (block for request in self.requests for message in request["messages"] for block in blocks(message))
        return list({block["tool_use_id"]: block for block in seen if block["type"] == "tool_result"}.values())


class Messages(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "/messages" not in self.path or "count_tokens" in self.path:
            return self.send("application/json", json.dumps({"input_tokens": 1}))
        self.server.requests.append(request)
        block = self.server.script(request)
        usage = {"input_tokens": 24000, "output_tokens": 5}
        head = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": request["model"]}
        if block["type"] == "tool_use":
            block = {"id": f"toolu_{uuid.uuid4().hex}", **block}
            ending, blank = {"stop_reason": "tool_use"}, block | {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        else:
            ending, blank = {"stop_reason": "end_turn"}, block | {"text": ""}
            delta = {"type": "text_delta", "text": block["text"]}
        if not request.get("stream"):
            return self.send("application/json", json.dumps(head | ending | {"content": [block], "usage": usage}))
        stream = {
            "message_start": {"message": head | {"content": [], "usage": usage}},
            "content_block_start": {"index": 0, "content_block": blank},
            "content_block_delta": {"index": 0, "delta": delta},
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": ending, "usage": usage},
            "message_stop": {},
        }
        events = [f"event: {kind}\ndata: {json.dumps({'type': kind, **body})}\n\n" for kind, body in stream.items()]
        return self.send("text/event-stream", "".join(events))

    def send(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass
