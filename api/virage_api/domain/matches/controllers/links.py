from virage_api.lib.http.contract import THIS_MATCH, Link, links_to_match

NEXT_MOVE = Link(
    "make_move", THIS_MATCH, {"version": "$response.body#/version", "move": "$response.body#/legal_moves/0"}
)
MOVE_OR_READ = [NEXT_MOVE, *links_to_match("get_match")]
