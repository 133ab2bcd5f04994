"""Hold results for their readers within a bound on memory."""

import time

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from colwordnet.web.exchange import VARY
from colwordnet.web.negotiation import Refusal
from colwordnet.web.worker import Answer

PIECE_BYTES = 1 << 18
STALLED_SECONDS = 3


class Outbox:
    """When it is full, readers that have stopped reading lose their results. If none has, a new result is refused."""

    def __init__(self, megabytes: int) -> None:
        self._room, self._held = megabytes << 20, set[_Delivery]()

    def response(self, answer: Answer) -> Response:
        if len(answer.body) <= PIECE_BYTES:
            return Response(answer.body, answer.status, VARY, answer.media_type)
        for delivery in sorted(self._held, key=lambda each: each.last_read):
            if not self._fits(answer) and time.monotonic() - delivery.last_read > STALLED_SECONDS:
                delivery.drop()
        if not self._fits(answer):
            raise Refusal(503, "The endpoint is busy sending other large results. Try again later.")
        return _Delivery(answer, self._held)

    def _fits(self, answer: Answer) -> bool:
        return sum(len(each.body) for each in self._held) + len(answer.body) <= self._room


class _Delivery(Response):
    """Sent piece by piece, as the reader takes them. A dropped one falls short of its Content-Length."""

    def __init__(self, answer: Answer, held: set["_Delivery"]) -> None:
        super().__init__(answer.body, answer.status, VARY, answer.media_type)
        self._held, self.last_read = held, time.monotonic()
        held.add(self)

    def drop(self) -> None:
        self.body = b""
        self._held.discard(self)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = len(self.body)
        try:
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            for start in range(0, size, PIECE_BYTES):
                if not (piece := self.body[start : start + PIECE_BYTES]):
                    return
                await send({"type": "http.response.body", "body": piece, "more_body": start + len(piece) < size})
                self.last_read = time.monotonic()
        finally:
            self.drop()
