"""A Socket.IO event into a typed command."""

from msgspec import Raw

from fivehundred.notation import quoted

from ..protocol import commands as c
from ..protocol.decoding import check_size, decode
from ..protocol.refusals import BadRequest

COMMANDS: dict[str, type[c.Command]] = {
    "lobby.watch": c.WatchLobby,
    "lobby.unwatch": c.UnwatchLobby,
    "rules.describe": c.DescribeRules,
    "table.mine": c.ListMine,
    "table.create": c.Create,
    "table.quick": c.QuickPlay,
    "table.join": c.Join,
    "table.watch": c.Watch,
    "table.unwatch": c.Unwatch,
    "table.leave": c.Leave,
    "table.ready": c.Ready,
    "table.change_seat": c.ChangeSeat,
    "table.add_bot": c.AddBot,
    "table.fill": c.Fill,
    "table.remove": c.Remove,
    "table.configure": c.Configure,
    "table.go_on": c.GoOn,
    "table.rematch": c.Rematch,
    "table.back": c.Back,
    "table.stand_in": c.StandIn,
    "table.pause": c.Pause,
    "table.resume": c.Resume,
    "table.ask_seat": c.AskSeat,
    "table.answer_seat": c.AnswerSeat,
    "bid": c.MakeBid,
    "discard": c.MakeDiscard,
    "play": c.PlayCard,
    "hint": c.Hint,
    "offer": c.MakeOffer,
    "answer": c.Answer,
    "chat": c.Chat,
}

_NULL = Raw(b"null")


def command_in(message: str) -> c.Command:
    check_size(message)
    parts = decode(message, list[Raw], "The message")
    if not 1 <= len(parts) <= 2:
        raise BadRequest("A command is its name and one object.")
    name = decode(parts[0], str, "The command's name")
    if name not in COMMANDS:
        raise BadRequest(f"There is no command {quoted(name)}.")
    fields = "{}" if len(parts) == 1 or parts[1] == _NULL else parts[1]
    return decode(fields, COMMANDS[name], f"The {name} command")
