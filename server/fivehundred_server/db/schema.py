"""The SQL tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    and_,
    exists,
    false,
    select,
)

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("likeness", String, nullable=False, index=True),  # The same for names that look alike.
    Column("bot", Boolean, nullable=False),
    Column("banned", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("kept_until", BigInteger, index=True),  # When to ask whether they are still needed.
    Column("merged_into", String, index=True),  # The user whom this guest has become.
    Column("member", Boolean, nullable=False, server_default=false()),  # A members-only server let them in.
)

settings = Table(
    "settings",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("username", String, nullable=False),
    Column("likeness", String, nullable=False, index=True, unique=True),
    Column("password_hash", String, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", String, primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
)

# One for each number of players with which a user has played a rated game.
ratings = Table(
    "ratings",
    metadata,
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("players", Integer, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Index("ix_ratings_leaders", "players", "mu"),
)

games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("finished_at", BigInteger, nullable=False),
    Column("summary", JSON, nullable=False),  # What a list shows, so that it need not read the record.
    Column("record", JSON, nullable=False),
)

# One for each user in each game.
results = Table(
    "results",
    metadata,
    Column("game_id", String, ForeignKey("games.id"), primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("finished_at", BigInteger, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("result", String, nullable=False),
    Column("players", Integer, nullable=False, server_default="4"),
    # The others on their side. Where it has too few, the first is empty and the second is null.
    Column("partner_id", String, nullable=False),
    Column("second_partner_id", String),
    Column("slams", Integer, nullable=False),
    Column("suit_bid", Integer, nullable=False),
    Column("suit_made", Integer, nullable=False),
    Column("no_trumps_bid", Integer, nullable=False),
    Column("no_trumps_made", Integer, nullable=False),
    Column("misere_bid", Integer, nullable=False),
    Column("misere_made", Integer, nullable=False),
    Column("open_misere_bid", Integer, nullable=False),
    Column("open_misere_made", Integer, nullable=False),
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("practice", Boolean, nullable=False, server_default=false()),
    Column("lost", JSON(none_as_null=True)),  # What their mistakes cost: a cache of the game's review.
    Index("ix_results_history", "user_id", "finished_at", "game_id"),
)

PARTNER_COLUMNS = (results.c.partner_id, results.c.second_partner_id)

# One for each hand of a game whose review was asked for. Until it is done, `due_at` queues it.
# With neither `due_at` nor `review`, it is set aside until someone asks again.
# With both, an outdated review is being replaced.
reviews = Table(
    "reviews",
    metadata,
    Column("game_id", String, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("due_at", BigInteger, index=True),
    Column("review", JSON(none_as_null=True)),
    Column("asked_at", BigInteger, nullable=False, server_default="0"),
    Column("attempts", Integer, nullable=False, server_default="0"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("series", String, nullable=False, index=True),
    Column("finished_at", BigInteger, nullable=False),
    Column("seq", Integer, nullable=False),  # How many entries `log` has.
    Column("name", String, nullable=False),  # Empty unless someone chose one.
    Column("format", String, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("best", Integer, nullable=False),
    Column("log", JSON, nullable=False),
    Column("scoring", Integer, nullable=False, server_default="1"),  # The version that gave its placings.
    Column("director", String),  # Their `entrant` in `tournament_players`.
)

# One for each user whom a tournament names. `entrant` is the id that its log knows them by.
tournament_players = Table(
    "tournament_players",
    metadata,
    Column("tournament_id", String, ForeignKey("tournaments.id"), primary_key=True),
    Column("entrant", String, primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("rank", Integer),
    Column("out_of", Integer),
    Column("score", Double),
)

# A score pad, from the end of its first game. `entry` is the whole of it, as the first entry of a log.
pads = Table(
    "pads",
    metadata,
    Column("id", String, primary_key=True),
    Column("seq", Integer, nullable=False),  # How many entries its live log had.
    Column("changed_at", BigInteger, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("entry", JSON, nullable=False),
)

pad_keepers = Table(
    "pad_keepers",
    metadata,
    Column("pad_id", String, ForeignKey("pads.id"), primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# A series' list: everyone whom its nights have named. A member, who has no device, is in `users` too.
series_people = Table(
    "series_people",
    metadata,
    Column("series", String, primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("name", String, nullable=False),  # With any number that tells them from a namesake.
    Column("spelling", String, nullable=False),  # The same for namesakes.
    Column("named_by_director", Boolean, nullable=False),  # So it stays, whatever they call themselves.
    Column("listed", Boolean, nullable=False),  # The director is offered them.
    Column("directs", Boolean, nullable=False),  # They have directed one of its nights.
    Column("partner", String),
    Index("ix_series_people_namesakes", "series", "spelling"),
)

# One for each day on which somebody began the daily deal. `expert` is how each hand went for that bot.
daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", String, primary_key=True),
    Column("secret", String, nullable=False),
    Column("expert", JSON, nullable=False),
)

# These stand in for `results`, so that no list or statistic shows a daily deal. `hands` needs all played.
daily_tries = Table(
    "daily_tries",
    metadata,
    Column("day", String, ForeignKey("daily_deals.day"), primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("table_id", String, nullable=False, index=True, unique=True),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("hands", JSON(none_as_null=True)),
)

# A user's first try at a puzzle. It has the difficulty, so that a rating outlives a change of puzzles.
puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("puzzle", String, primary_key=True),
    Column("tried_at", BigInteger, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("solved", Boolean, nullable=False),
)

# A browser that takes notices. It ends with the token that made it.
push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("id", String, primary_key=True),  # A hash of the endpoint, which may be too long for an index.
    Column("token_hash", String, ForeignKey("tokens.hash", ondelete="CASCADE"), nullable=False, index=True),
    Column("endpoint", String, nullable=False),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("language", String, nullable=False),
    Column("site", String, nullable=False),  # The address that the browser knows this server by.
    Column("service", String, nullable=False),
    Column("subscribed_at", BigInteger, nullable=False),
    Column("retry_at", BigInteger, nullable=False),  # Its service asked to be left alone until then.
)

# `due_at` queues a notice. Once it is sent or given up, only its row stays, to tell a repeat of its key.
push_notices = Table(
    "push_notices",
    metadata,
    Column(
        "subscription_id", String, ForeignKey("push_subscriptions.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("key", String, primary_key=True),
    Column("service", String, nullable=False),
    Column("tag", String, nullable=False),
    Column("notice", JSON(none_as_null=True)),
    Column("owed_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("due_at", BigInteger),
    Column("attempts", Integer, nullable=False),
    Index("ix_push_notices_due", "service", "due_at"),
)

groups = Table(
    "groups",
    metadata,
    Column("id", String, primary_key=True),
    Column("link", String, nullable=False, index=True, unique=True),  # The id that clients know it by.
    Column("name", String, nullable=False),
    Column("settings", JSON, nullable=False),  # As in a table's entries.
)

group_members = Table(
    "group_members",
    metadata,
    Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("place", Integer, nullable=False),  # The first owns the group.
    Column("removed", Boolean, nullable=False),  # They are no member, and may not join.
    Column("gathered_at", BigInteger, nullable=False),  # When they last told the others that they were here.
)

# A group's finished table, or its score pad. `played` counts a pad's games as of its entry number `seq`.
group_games = Table(
    "group_games",
    metadata,
    Column("id", String, primary_key=True),
    Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("seq", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("changed_at", BigInteger, nullable=False),
)

group_seats = Table(
    "group_seats",
    metadata,
    Column("game_id", String, ForeignKey("group_games.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("side", Integer, nullable=False),
    Column("won", Integer, nullable=False),
)

# A guest's one-time link to a second device. It ends with the token that made it.
device_links = Table(
    "device_links",
    metadata,
    Column("token_hash", String, ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
    Column("hash", String, nullable=False, index=True),
    Column("made_at", BigInteger, nullable=False),
)

operators = Table(
    "operators",
    metadata,
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
)

silenced_users = Table(
    "silenced_users",
    metadata,
    Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
)

# Names are copied into it, so that it outlasts both the operator and the user.
operator_actions = Table(
    "operator_actions",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("made_at", BigInteger, nullable=False),
    Column("actor", String, nullable=False),
    Column("via", String, nullable=False),
    Column("action", String, nullable=False),
    Column("target", String, nullable=False),
    Column("detail", String, nullable=False),
)

# `user_id` and `name` are whom it is about, as the table showed them. `about_id` is who they had become.
abuse_reports = Table(
    "abuse_reports",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", String, nullable=False, index=True, unique=True),
    Column("made_at", BigInteger, nullable=False),
    Column("reporter_id", String, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("table_id", String, nullable=False),
    Column("table_name", String, nullable=False),
    Column("user_id", String, nullable=False),
    Column("name", String, nullable=False),
    Column("about_id", String, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("text", String, nullable=False),
    Column("closed", Boolean, nullable=False),
)

# A line is deleted with its owner. Those of the person who is reported have none.
reported_lines = Table(
    "reported_lines",
    metadata,
    Column("report", Integer, ForeignKey("abuse_reports.number", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", String, nullable=False),
    Column("owner_id", String, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    Column("name", String, nullable=False),
    Column("text", String, nullable=False),
    Column("spectator", Boolean, nullable=False),
)

# The fields of a `Person`, in their order.
PEOPLE = select(users.c.id, users.c.name, users.c.bot, accounts.c.username).outerjoin_from(users, accounts)

# A user who has no account and no group, and has finished nothing.
HAS_NOTHING = and_(
    ~exists().where(group_members.c.user_id == users.c.id, ~group_members.c.removed),
    *(
        ~exists().where(each.c.user_id == users.c.id)
        for each in (
            accounts,
            daily_tries,
            pad_keepers,
            puzzle_tries,
            results,
            series_people,
            tournament_players,
        )
    ),
)
