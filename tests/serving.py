"""Starts the real server on a free loopback port, and sends it requests."""

import http.client
import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "symbayes", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+/", server.stderr.readline())[0]
            request(address, "/")  # it is answered once the workers are ready
            yield address
        finally:
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]


def request(address, route, fields=None, headers=None):
    """The status and the body. `fields` is sent as JSON, or as it is if it is bytes."""
    body = fields if fields is None or isinstance(fields, bytes) else json.dumps(fields)
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=120)
    try:
        connection.request("GET" if fields is None else "POST", route, body, headers or {})
        response = connection.getresponse()
        content = response.read()
    finally:
        connection.close()
    return response.status, json.loads(content) if "json" in response.headers["Content-Type"] else content
