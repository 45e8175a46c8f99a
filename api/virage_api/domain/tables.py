"""Every domain's SQL tables, for backups. A test holds this list to the migrations."""

from virage_api.domain.accounts.tables import passkeys, players, recovery_codes, tokens
from virage_api.domain.analysis.tables import analyses
from virage_api.domain.competitions.tables import competitions, entrants, rounds
from virage_api.domain.friends.tables import blocks, friend_links
from virage_api.domain.history.tables import archives, matches, outbox, seats
from virage_api.domain.notifications.tables import push_key, push_outbox, subscriptions
from virage_api.domain.ratings.tables import careers, rivalries

TABLES = (
    *(players, tokens, passkeys, recovery_codes, friend_links, blocks),
    *(archives, matches, seats, outbox, careers, rivalries, analyses),
    *(competitions, entrants, rounds),
    *(push_key, subscriptions, push_outbox),
)
"""Each comes after those that it refers to."""
