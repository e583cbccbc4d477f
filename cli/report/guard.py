"""Let in only the person who was given the address. Any web page that they visit can send requests to loopback."""

from __future__ import annotations

import json
import secrets
from typing import Any

from starlette.requests import ClientDisconnect, Request

from myc.workspace.errors import InputError

# The longest note fits many times over, even with every character escaped.
MOST_BODY_BYTES = 1_000_000
LOOPBACK = "127.0.0.1"


class Refusal(InputError):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


class Guard:
    def __init__(self, port: int) -> None:
        self._token = secrets.token_urlsafe(32)
        # A browser leaves out port 80.
        ports = [f":{port}", ""] if port == 80 else [f":{port}"]
        self._hosts = {name + each for name in (LOOPBACK, "localhost") for each in ports}
        # The token is in the address, since a cookie would be sent to every other port of this machine too.
        self.url = f"http://{LOOPBACK}:{port}/?token={self._token}"

    def check(self, request: Request) -> None:
        hosts, origins = request.headers.getlist("host"), request.headers.getlist("origin")
        # Another site can point its own name at loopback, and then count as the same origin.
        if len(hosts) != 1 or hosts[0].lower() not in self._hosts:
            raise Refusal(403, "bad_host", "This host is not served. Use the address that myc printed, and its port.")
        # A browser names the origin of every request that could write.
        if (origins or request.method not in ("GET", "HEAD")) and origins != [f"http://{hosts[0].lower()}"]:
            raise Refusal(403, "bad_origin", "Only the report's own page may ask this.")
        if not secrets.compare_digest(request.query_params.get("token", "").encode(), self._token.encode()):
            raise Refusal(
                403, "bad_token", "The token is missing or old. Use the address that `myc report --serve` printed last."
            )


async def read_object(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "bad_request", "Send JSON, as application/json.")
    too_large = Refusal(413, "too_large", f"A request holds up to {MOST_BODY_BYTES:,} bytes. Shorten the text.")
    if int(request.headers.get("content-length", 0)) > MOST_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BODY_BYTES:
                raise too_large
        document = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        document = None
    if not isinstance(document, dict):
        raise Refusal(400, "bad_request", "Send one JSON object.")
    return document
