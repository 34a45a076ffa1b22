"""The kinds of table. Each is a value: what may be done there, what absence means, and how it keeps time."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fivehundred_words import Message, m

from ...clock import DAY, HOUR
from ...protocol import commands as c

_PLAYING = (c.Watch, c.Join, c.Leave, c.MakeBid, c.MakeDiscard, c.PlayCard, c.GoOn, c.MakeOffer)


class Kind(Struct, frozen=True, kw_only=True):
    commands: frozenset[type[c.Command]] = frozenset(c.COMMANDS.values())
    why_not: Message | None = None  # The refusal of any other command.
    why_no_concession: Message | None = None
    why_no_spectators: Message | None = None
    listed: bool = True  # In the lobby, if it is public.
    newcomers: Literal["always", "before_the_start", "never"] = "always"
    # Whether leaving frees a seat, hands it to a stand-in, or leaves it waiting for its player.
    leaving: Literal["frees", "stand_in", "waits"] = "frees"
    plays_unattended: bool = False
    # Whether it matters who is connected: to the start, a summary, an offer, a seat, the host and the lobby.
    minds_absence: bool = True
    notifies: bool = False  # Whoever is not there is sent a notice when it waits for them.
    plays_forced_cards: bool = False  # For whoever asks.
    timeouts_before_stand_in: int = 2
    # A turn has a reminder, an offer waits as long as a turn, and an outage stops the clock.
    has_long_turns: bool = False
    unseats_the_slow: bool = False
    longest_turn: int = 0  # The seconds for a turn where the settings have no clock.
    idle_life: int = 0  # While anyone has a place at it. 0 leaves it to the settings.
    kept_when_over: int = HOUR  # After it is archived, for a last look and a rematch.
    outlasts_a_restore: bool = False
    counted_apart: bool = False  # From a user's other tables, and against a limit of its own.
    searches: bool = True  # Whether its experts may.


CASUAL = Kind()
# Only among strangers whom quick play brought together does time take a seat away.
QUICK = Kind(unseats_the_slow=True)
RATED = Kind(newcomers="before_the_start")
SLOW = Kind(
    minds_absence=False,
    notifies=True,
    plays_forced_cards=True,
    timeouts_before_stand_in=3,
    has_long_turns=True,
    idle_life=90 * DAY,
    kept_when_over=7 * DAY,
    outlasts_a_restore=True,
    counted_apart=True,
)
SLOW_RATED = replace(SLOW, newcomers=RATED.newcomers)
PRACTICE = Kind(newcomers="never")
TOURNAMENT = Kind(
    commands=frozenset((*_PLAYING, c.Ready, c.Answer, c.Back, c.StandIn)),
    why_not=m.refusal.not_in_tournament(),
    why_no_concession=m.refusal.no_concession_in_tournament(),
    listed=False,
    newcomers="never",
    leaving="stand_in",
    plays_unattended=True,
    longest_turn=300,  # The whole room is waiting.
)
DAILY = Kind(
    commands=frozenset(_PLAYING),
    why_not=m.refusal.not_in_daily(),
    why_no_concession=m.refusal.no_concession_in_daily(),
    why_no_spectators=m.refusal.no_watching_daily(),
    newcomers="never",
    leaving="waits",
    searches=False,  # How far a search gets depends on the load.
)
