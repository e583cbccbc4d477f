"""What a served page can ask for. Each call is a request of its own, and so sees the checkout as it is then."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple, cast

from myc.cli.report import page
from myc.memory.service import reporting, triage
from myc.memory.service.request import Request
from myc.memory.triage.records import Action, Receipt, TriageAnswer
from myc.workspace.errors import InputError, MycError

Document = dict[str, Any]


class Choices(NamedTuple):
    """What the command's flags ask for."""

    private: bool
    candidates: bool
    graph_seconds: float


class Handlers:
    def __init__(self, root: str, choices: Choices) -> None:
        self._root = root
        self._choices = choices
        # By the name that the page knows it by: the note, and how to undo what was done to it.
        self._receipts: dict[str, tuple[str, Receipt]] = {}

    def page(self) -> str:
        with self._request() as request:
            private, candidates, _ = self._choices
            report = reporting.report_to_settle(request, private=private, candidates=candidates)
        return page.render(report, request.warnings, is_served=True)

    def graph(self, asked: Document) -> Document:
        path, symbol = _text(asked, "path"), _text(asked, "symbol")
        with self._request() as request:
            graph = reporting.graph(request, path, symbol, seconds=self._choices.graph_seconds)
        return cast(Document, page.plain(graph))

    def settle(self, asked: Document) -> Document:
        """The answers are for the anchors of one note."""
        answers = asked.get("answers")
        if not (isinstance(answers, list) and answers and all(isinstance(answer, dict) for answer in answers)):
            raise InputError("bad_request", "`answers` must be a list of objects.")
        with self._request() as request:
            settled = triage.settle(request, list(map(_reply, answers)))
        note, name = settled.outcomes[0].note, str(len(self._receipts) + 1)
        self._receipts[name] = (note, settled.receipt)
        return {"receipt": name, **self._after_writing(note, request.warnings)}

    def undo(self, asked: Document) -> Document:
        if (name := _text(asked, "receipt")) not in self._receipts:
            raise InputError("cannot_undo", "This server did not store that answer, so it cannot undo it.")
        note, receipt = self._receipts[name]
        with self._request() as request:
            triage.undo(request, receipt)
        return self._after_writing(note, request.warnings)

    def after_refusal(self, asked: Document) -> Document:
        """How the note stands now, since a change to it or its code is the usual reason for a refusal."""
        with suppress(MycError):
            return {"update": self._update(_text(asked, "note"))}
        return {}

    def _after_writing(self, note: str, warnings: list[str]) -> Document:
        try:
            return {"update": self._update(note), "warnings": page.plain(warnings)}
        except MycError as error:
            # The write stands, so this must not read as its failure.
            return {"warnings": page.plain([*warnings, f"It is stored, but the page is out of date. {error.message}"])}

    def _update(self, note: str) -> Document:
        with self._request() as request:
            report = reporting.note_to_settle(request, note, private=self._choices.private)
        return {name: page.plain(getattr(report, name)) for name in ("notes", "graphs", "files", "totals")}

    def _request(self) -> Request:
        request = Request.open(self._root)
        # An agent may have started the server, but it is a person who answers in the page.
        request.is_agent = False
        return request


def _reply(answer: Document) -> TriageAnswer:
    text, target = (_text(answer, key) if key in answer else None for key in ("text", "target"))
    return TriageAnswer(
        _text(answer, "anchor"), cast(Action, _text(answer, "action")), text, target, _text(answer, "seen")
    )


def _text(document: Document, key: str) -> str:
    if not isinstance(value := document.get(key), str):
        raise InputError("bad_request", f"`{key}` must be a string.")
    return value
