"""What is kept about a player, in words. Each figure is the limit that the server enforces."""

from fivehundred_words import m

from ..accounts.retention import KEPT_UNSEEN
from ..clock import DAY, HOUR
from ..protocol import limits
from ..protocol.operating import KeptFact
from ..store.interface import CHAT_KEPT
from ..tables.model.kinds import CASUAL, SLOW


def what_is_kept(nightly_backups: int) -> list[KeptFact]:
    kept = m.kept
    chat = kept.chat(
        lines=CHAT_KEPT, hours=CASUAL.kept_when_over // HOUR, slow_days=SLOW.kept_when_over // DAY
    )
    browser = kept.browser(
        days=limits.TOKEN_COOKIE_DAYS, users=limits.USERS_OF_A_BROWSER, users_days=limits.BROWSER_DAYS
    )
    return [
        KeptFact(kept.you_title(), kept.you(days=KEPT_UNSEEN // DAY)),
        KeptFact(kept.games_title(), kept.games()),
        KeptFact(kept.chat_title(), chat),
        KeptFact(kept.reports_title(), kept.reports(days=limits.REPORT_DAYS)),
        KeptFact(kept.operator_title(), kept.operator(days=limits.ACTION_DAYS)),
        KeptFact(kept.browser_title(), browser),
        KeptFact(kept.backups_title(), kept.backups(count=nightly_backups)),
        KeptFact(kept.leaving_title(), kept.leaving()),
    ]
