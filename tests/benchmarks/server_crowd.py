"""One process under a crowd: 10,000 waiting clients, and the cost of a move at 500 and 5,000 live matches.

python -m tests.benchmarks.server_crowd [--only sockets streams polls flat]
"""

import argparse
import json

from tests.benchmarks.server import node, our_server

SCENARIOS = ("sockets", "streams", "polls", "flat")


def waiting(clients, delivery):
    with our_server() as target:
        load = {"clients": clients, "delivery": delivery}
        return node("server_driver/crowd.js", "waiting", json.dumps(target | load))


def flat(few, many):
    with our_server() as quiet, our_server() as busy:
        sides = [quiet | {"matches": few}, busy | {"matches": many}]
        load = {"sides": sides, "rounds": 5, "moves": 5 * few}
        return node("server_driver/crowd.js", "flat", json.dumps(load))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--clients", type=int, default=10_000)
    parser.add_argument("--matches", type=int, nargs=2, default=(500, 5000), metavar=("FEW", "MANY"))
    asked = parser.parse_args()
    figures = {
        name: flat(*asked.matches) if name == "flat" else waiting(asked.clients, name) for name in asked.only
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
