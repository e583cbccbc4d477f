"""Run one tool call as a request, and turn its answer or its failure into what MCP expects."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable

from mcp.server.mcpserver.exceptions import ToolError

from myc.cli.answer import Answer, as_text
from myc.memory.service.paging import Paging
from myc.memory.service.request import Request
from myc.workspace.errors import MycError
from myc.workspace.text import one_item


class ToolRunner:
    def __init__(self, directory: str) -> None:
        self._directory = directory
        # Indexing forks workers, which is safe only while no other thread is at work.
        self._one_at_a_time = threading.Lock()

    def __call__(
        self,
        answer: Callable[[Request], Answer],
        cwd: str | None,
        offset: int | None = None,
        limit: int | None = None,
        budget: int | None = None,
    ) -> str:
        """The stores are opened for each call, since `cwd` may name any checkout."""
        paging = Paging(offset or 0, limit, budget)
        folder = os.path.join(self._directory, cwd or "")
        try:
            with self._one_at_a_time, Request.open(folder, by_agent=True, paging=paging) as request:
                text = as_text(answer(request), paging)
        except MycError as error:
            raise ToolError(one_item(error.message)) from None
        return text + "".join(f"warning: {one_item(warning)}\n" for warning in request.warnings)
