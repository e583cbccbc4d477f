"""`myc report --serve` answers only its own page, and starts and ends cleanly."""

import json
import re
import signal
import socket
from http.client import HTTPConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import pytest
from support.reports import Serve, raise_fees, statuses
from support.repository import Repo

from myc.cli.report.guard import MOST_BODY_BYTES


class Answered(NamedTuple):
    status: int
    text: str
    headers: Any


def send(url: str, route: str = "", body: Any = None, *, query: str | None = None, **headers: str | None) -> Answered:
    """As the page would, but for what is given. The connection is always to the server's own address."""
    address = urlsplit(url)
    usual = {} if body is None else {"Origin": f"http://{address.netloc}", "Content-Type": "application/json"}
    given = {name.replace("_", "-"): value for name, value in headers.items()}
    connection = HTTPConnection(address.netloc, timeout=60)
    try:
        connection.request(
            "GET" if body is None else "POST",
            f"/{route}?{address.query if query is None else query}",
            json.dumps(body) if isinstance(body, dict) else body,
            {name: value for name, value in (usual | given).items() if value is not None},
        )
        response = connection.getresponse()
        return Answered(response.status, response.read().decode(), response.headers)
    finally:
        connection.close()


def keeping(url: str) -> dict[str, Any]:
    (note,) = json.loads(re.search(r'id="data">(.*?)</script>', send(url).text)[1])["notes"]
    (anchor,) = note["anchors"]
    return {"note": note["id"], "answers": [{"anchor": anchor["id"], "action": "keep", "seen": anchor["seen"]}]}


def test_only_a_sound_request_from_the_page_is_answered(repo: Repo, serve: Serve) -> None:
    raise_fees(repo, 1)
    repo.json("remember", "Only for me", "--private")
    url, _ = serve()
    address, keep = urlsplit(url), keeping(url)
    assert address.hostname == "127.0.0.1"
    strangers = [
        {"query": ""},
        {"query": "token=wrong"},
        {"query": "token=%C3%A9%FF"},
        {"Host": f"example.test:{address.port}"},
        {"Host": f"example.test:{address.port}", "Origin": f"http://example.test:{address.port}"},
        {"Origin": "http://example.test"},
        {"Origin": f"http://127.0.0.1:{address.port + 1}"},
        {"Origin": "null"},
    ]
    for stranger in strangers:
        for refused in (send(url, **stranger), send(url, "settle", keep, **stranger)):
            assert refused.status == 403 and "fee" not in refused.text, stranger
    assert send(url, "settle", keep, Origin=None).status == 403
    assert send(url, "settle").status == 405
    assert send(url, "../fees.py").status == 404
    assert send(url, "settle", keep, Content_Type="text/plain").status == 415
    assert send(url, "settle", b"", Content_Length=str(MOST_BODY_BYTES + 1)).status == 413
    assert send(url, "settle", iter([b" " * (MOST_BODY_BYTES + 1)])).status == 413
    for body in (b"{", b"[]", b"\xff", b"[" * 100_000, {}, {"answers": []}, {"answers": [1]}):
        assert send(url, "settle", body).status == 400, body
    for fault in (
        {"seen": None},
        {"action": "burn"},
        {"anchor": "a-\ud800"},
        {"action": "edit", "text": " "},
        {"action": "reanchor", "target": "no\0where.py:1"},
        {"action": "reanchor", "target": "../outside.py:1"},
    ):
        assert send(url, "settle", {**keep, "answers": [keep["answers"][0] | fault]}).status == 400, fault
    assert send(url, "undo", {"receipt": "7"}).status == 409
    assert statuses(repo) == {"unverified": 1}

    shown = send(url, Host=f"localhost:{address.port}")
    assert shown.status == 200 and "Only for me" not in shown.text
    policy = shown.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert shown.headers["Cache-Control"] == "no-store"
    assert send(url, "settle", keep).status == 200
    assert statuses(repo) == {"fresh": 1}


def test_answers_are_a_persons_even_if_an_agent_started_the_server(
    repo: Repo, serve: Serve, monkeypatch: pytest.MonkeyPatch
) -> None:
    raise_fees(repo, 1)
    monkeypatch.setenv("MYC_SESSION", "an agent")
    url, _ = serve()
    assert send(url, "settle", keeping(url)).status == 200
    repo.json("sync")
    shared = "".join(file.read_text() for file in (repo.root / ".myc/log").rglob("*") if file.is_file())
    assert "fee=4" in shared and '"agent"' not in shared


def test_a_note_of_one_session_can_be_settled_with_private(repo: Repo, serve: Serve) -> None:
    repo.write("fees.py", "def charge(order, fee=3):\n    return order.total + fee\n")
    repo.json("remember", "`fee` is 3", "--anchor", "charge", "--reach", "session", "--session", "one")
    repo.write("fees.py", "def charge(order, fee=4):\n    return order.total + fee\n")
    url, _ = serve("--private")
    assert send(url, "settle", keeping(url)).status == 200
    assert statuses(repo) == {"fresh": 1}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(serve: Serve, stop: signal.Signals) -> None:
    url, process = serve("--json")
    if stop == signal.SIGINT:
        assert send(url).status == 200
    process.send_signal(stop)
    assert process.wait(timeout=60) == 0


def test_bad_options_are_refused_before_anything_is_served(repo: Repo) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        error = repo.error("report", "--serve", "--port", str(taken.getsockname()[1]))
    assert error["code"] == "bad_port" and "it is in use" in error["message"]
    for options in (["--port", "8000"], ["--serve", "--port", "65536"], ["--serve", "--output", "notes.html"]):
        assert repo.error("report", *options)["code"] == "usage"
