"""The picture for each reaction: a face in a helmet."""

from virage_client.api import Reaction
from virage_client.ui.theme import ASPHALT, KERB, SIGNAL

_FEATURES = {
    Reaction.HELLO: "M17 25v3M31 25v3M17 34q7 6 14 0",
    Reaction.WELL_PLAYED: "M17 25v3M28 27h6M16 33q8 10 16 0z",
    Reaction.OOPS: "M17 25v2M31 25v2M21 36a3 3.5 0 1 0 6 0a3 3.5 0 1 0-6 0",
    Reaction.GRR: "M13 23l8 4M35 23l-8 4M17 29v1M31 29v1M18 38q6-5 12 0",
    Reaction.HURRY: "M13 26h7M28 26h7M19 26v3M34 26v3M19 37h10",
    Reaction.THANKS: "M13 28q4-5 8 0M27 28q4-5 8 0M18 34q6 6 12 0",
}


def reaction_face(reaction: Reaction) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">'
        f'<circle cx="24" cy="25" r="21" fill="{SIGNAL}"/>'
        f'<path d="M2 26a22 23 0 0 1 44 0l-5-7H7z" fill="{KERB}"/><path d="M21 3.2h6V19h-6z" fill="#FFF"/>'
        f'<path d="{_FEATURES[reaction]}" fill="none" stroke="{ASPHALT}" stroke-width="2.6" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
