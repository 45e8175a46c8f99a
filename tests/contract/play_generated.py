"""Plays a whole match with the client that openapi-python-client made: play_generated.py URL GAME"""

import json
import sys
from random import Random

from generated import AuthenticatedClient, Client, models
from generated.api.history import get_record
from generated.api.matches import create_match, get_match, make_move
from generated.api.players import create_player

url, game = sys.argv[1:]
random = Random(1)
player = create_player.sync(client=Client(url), body=models.NewPlayer(name="Generated", automated=True))
client = AuthenticatedClient(url, token=player.token, raise_on_unexpected_status=True)

kind, options = {
    "mille-bornes": (models.NewMilleBornesMatch, {"reshuffle": True}),
    "scrap-racer": (models.NewScrapRacerMatch, {}),
    "mille-bornes-classic": (models.NewMilleBornesClassicMatch, {"target_points": 1000}),
}[game]
table = {"seats": 3, "bots": ["rookie", "rookie"], "bot_delay_ms": 0}
settings = kind.from_dict({"game": game, "options": options, **table})
match = create_match.sync(client=client, body=settings)
parts = set()
while match.status == "playing":
    parts |= {type(part).__name__ for part in (match.view, *match.events, *match.legal_moves)}
    if match.legal_moves:
        body = models.NewMove(version=match.version, move=random.choice(match.legal_moves))
        match = make_move.sync(match.id, client=client, body=body)
    else:
        match = get_match.sync(match.id, client=client, after=match.version, wait=20)

refusal = get_match.sync("nothing", client=client)
record = get_record.sync(match.id, client=client)
print(
    json.dumps({"id": record.id, "moves": len(record.moves), "refusal": refusal.code, "parts": sorted(parts)})
)
