"""A loopback stand-in for the two Hugging Face Hub requests that a download makes."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """Serves `content` as owner/model's tiny.gguf. Point HF_ENDPOINT at `url`."""

    repo, file = "owner/model", "tiny.gguf"

    def __init__(self, content):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.content = content
        self.requests = []
        self.refusal = None  # (status, X-Error-Code)
        self.claimed_size = None
        self.drop_after = None  # Hang up once, after this many bytes.
        self.stall_after = None
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_head()

    def do_GET(self):
        hub, body = self.server, self.send_head()
        cut, hub.drop_after = hub.drop_after or hub.stall_after, None
        self.wfile.write(body[:cut])
        if hub.stall_after:
            hub.closing.wait()

    def send_head(self):
        hub = self.server
        hub.requests.append((self.command, self.path, self.headers))
        known = self.path == f"/{hub.repo}/resolve/main/{hub.file}"
        if refusal := hub.refusal or (None if known else (404, "EntryNotFound")):
            self.send_response(refusal[0])
            self.send_header("X-Error-Code", refusal[1])
            self.end_headers()
            return b""
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        size = hub.claimed_size or len(hub.content)
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
        self.send_header("Content-Length", str(size - start))
        self.send_header("ETag", f'"{hashlib.sha256(hub.content).hexdigest()}"')
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        return hub.content[start:]

    def log_message(self, *_):
        pass
