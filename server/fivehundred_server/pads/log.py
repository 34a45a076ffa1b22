"""One pad in this process: its log, its watchers, and the work of passing on its results."""

from collections.abc import Awaitable, Callable

from ..logs.broadcast import Viewer
from ..logs.log import Log
from ..logs.runtime import Logs
from ..protocol.ids import is_pad_id
from ..protocol.refusals import UnknownPad
from ..protocol.wording import worded
from ..store.interface import Commit, Index
from . import decisions, views
from . import entries as e
from .archive import CODEC
from .model import Pad, apply

# Is given a pad at least once after each change, from the end of its first game on, or a night's at once.
PassOn = Callable[[Pad], Awaitable[None]]


def listed_under(user: str) -> str:
    """The name under which the store lists the live pads that a user keeps."""
    return f"pads:of:{user}"


def lists_of(pad: Pad | None) -> set[str]:
    return set(map(listed_under, pad.members if pad else ()))


def show(pad: Pad, viewers: set[Viewer]) -> None:
    if viewers:
        whole = views.whole(pad)
        by_language = {tag: worded(whole, tag) for tag in {viewer.language for viewer in viewers}}
        for viewer in list(viewers):
            viewer.send(b"pad", by_language[viewer.language])


class PadLog(Log[Pad, e.Change]):
    codec, is_id, unknown = CODEC, staticmethod(is_pad_id), UnknownPad

    def __init__(self, pad_id: str, logs: Logs["PadLog"], pass_on: PassOn) -> None:
        super().__init__(pad_id, logs)
        self._pass_on = pass_on
        self.watchers: set[Viewer] = set()

    def deadline_of(self, pad: Pad) -> int | None:
        return pad.deadline

    def commit_of(
        self, before: Pad | None, change: e.Change, entry_id: str, now: int
    ) -> tuple[e.Change, Pad, Commit]:
        after = apply(self.id, before, entry_id, change, now)
        were, are = lists_of(before), lists_of(after)
        index = Index(None, are - were, were - are, after.closed)
        return change, after, self.commit(before, change, after, index)

    def advanced(self, before: Pad | None, change: e.Change | None, after: Pad) -> None:
        if not isinstance(change, e.Filed | e.Redated | e.Released):
            show(after, self.watchers)

    def is_wanted(self) -> bool:
        return bool(self.watchers)

    async def work(self) -> None:
        pad = await self.refresh_if_stale()
        if pad.unfiled and not pad.closed:
            await self._pass_on(pad)
            await self.run(
                lambda now: e.Filed(pad.seq) if 0 < now.unfiled <= pad.seq and not now.closed else None
            )
        await self.run_if(decisions.on_deadline, self._clock(), self.runtime.lease.last_outage)


PadLogs = Logs[PadLog]
