"""Every domain's SQL tables, for backups. A test holds this list to the migrations."""

from virage_api.domain.accounts.tables import players, tokens
from virage_api.domain.analysis.tables import analyses
from virage_api.domain.history.tables import archives, matches, outbox, seats
from virage_api.domain.ratings.tables import careers, rivalries

TABLES = (players, tokens, archives, matches, seats, outbox, careers, rivalries, analyses)
"""Each comes after those that it refers to."""
