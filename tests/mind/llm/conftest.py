"""A stand-in Ollama server on loopback, whose replies a test scripts."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest


def thoughtful(request):
    """A valid reply that cites the first memory on offer."""
    fields = request["format"]["properties"]
    if "look_up" in fields:
        return json.dumps({"look_up": fields["look_up"]["items"]["enum"][:1]})
    count = len(request["messages"][1]["content"])
    reply = {"thought": f"XYZZY {count * 7919:x} {str(count)[::-1] * 3}", "valence": 6}
    if "claims" in fields:
        memory = fields["claims"]["items"]["properties"]["memory"]["enum"][0]
        reply["claims"] = [{"memory": memory, "text": "It went so.", "relevance": 9}]
    if "summaries" in fields:
        reply["summaries"] = dict.fromkeys(fields["summaries"]["properties"], "In short.")
    return json.dumps(reply)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(json.dumps({"models": [{"model": "mock:latest"}, {"model": "spare:latest"}]}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        content = self.server.reply(request)
        if isinstance(content, str):
            self._send(json.dumps({"message": {"role": "assistant", "content": content}}))
        elif content is not None:  # None drops the connection
            self._send(content)

    def _send(self, body):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.reply, server.ended = [], thoughtful, Event()
    server.keys = ("llm=ollama", "llm.model=mock", f"llm.host=127.0.0.1:{server.server_port}")
    server.lockstep = (*server.keys, "llm.lockstep=true")
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.ended.set()
    server.shutdown()
    server.server_close()
