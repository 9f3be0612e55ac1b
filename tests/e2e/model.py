"""A scripted model on loopback. A prompt made by `call` gets that tool call, and all else text."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARK = "USE-TOOL "
USAGE = {"input_tokens": 24000, "output_tokens": 5}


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


def with_id(block):
    if block["type"] == "tool_use":
        return {"id": f"toolu_{uuid.uuid4().hex}", **block}
    return block


def event(kind, **body):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **body})}\n\n"


def streamed(index, block):
    """The events that carry one content block."""
    if block["type"] == "tool_use":
        blank = block | {"input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    else:
        blank = block | {"text": ""}
        delta = {"type": "text_delta", "text": block["text"]}
    return [
        event("content_block_start", index=index, content_block=blank),
        event("content_block_delta", index=index, delta=delta),
        event("content_block_stop", index=index),
    ]


class Model(ThreadingHTTPServer):
    """Set `script` to answer differently: it maps a request to a content block, or to a list."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Messages)
        self.requests = []
        self.script = follow_prompt
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def tool_results(self):
        """Each result that the model has been given, in order."""
        seen = (
            block
            for request in self.requests
            for message in request["messages"]
            for block in blocks(message)
        )
        return list(
            {
                block["tool_use_id"]: block for block in seen if block["type"] == "tool_result"
            }.values()
        )


class Messages(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "/messages" not in self.path or "count_tokens" in self.path:
            return self.send("application/json", json.dumps({"input_tokens": 1}))
        self.server.requests.append(request)
        scripted = self.server.script(request)
        content = [with_id(block) for block in (scripted if type(scripted) is list else [scripted])]
        uses_tools = any(block["type"] == "tool_use" for block in content)
        ending = {"stop_reason": "tool_use" if uses_tools else "end_turn"}
        message = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "usage": USAGE,
        }
        if not request.get("stream"):
            return self.send(
                "application/json", json.dumps(message | ending | {"content": content})
            )
        events = [event("message_start", message=message | {"content": []})]
        for index, block in enumerate(content):
            events += streamed(index, block)
        events += [event("message_delta", delta=ending, usage=USAGE), event("message_stop")]
        return self.send("text/event-stream", "".join(events))

    def send(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass
