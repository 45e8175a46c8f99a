from virage_client.boards.mille_bornes_common.locales import en as common
from virage_engine.mille_bornes_classic.locales import en as engine

TEXTS = {
    **common.TEXTS,
    **engine.TEXTS,
    "tagline": "Partners, hands and a score sheet up to 5000.",
    "round": "Hand {number}",
    "seats.note": "Two or three play alone. Four or six play in pairs, so there is no table of five.",
    # The table
    "does.start": "Gets you rolling.",
    "does.safety": "Protects from: {hazards}. 100 points.",
    "why.target_not_rolling": "{name} isn’t rolling.",
    "table.score": "Score",
    "table.shoe_plays_out": "When the shoe is empty, everyone plays out their cards. Completing the trip "
    "is then worth 300 points more.",
    "seat.needs_green_light": "needs a green light",
    "seat.partner": "partner",
    "seat.your_partner": "your partner {name}",
    "prompt.extension": "Finish or extend?",
    "extension.title": "700 km!",
    "extension.note": "Take 400 points now, or race on to 1000 km.",
    # The score sheet
    "score.title": "Score sheet",
    "score.after": "End of hand {number}",
    "score.next": "Next hand",
    "score.points": "{count} pts",
    "score.distance": "Distance",
    "score.safeties": "Safeties",
    "score.all_safeties": "All four",
    "score.coups_fourres": "Coups fourrés",
    "score.trip": "Trip completed",
    "score.delayed_action": "After the shoe",
    "score.safe_trip": "No 200",
    "score.extension": "Extension",
    "score.shutout": "Shutout",
    "score.total": "Total",
    "score.so_far": "Hand {number} so far",
    "score.trip_length": "Hand {number} is a {km} km trip.",
    "score.target": "The match is to {count} points.",
    "score.target.one": "The match is a single hand.",
    # First match
    "tip.partner": "You and your partner share one car, but can’t see each other’s cards.",
    "tip.start": "A car needs a Green light to roll. Tap it, then Play.",
    "tip.no_start": "No Green light yet? You may still attack, or discard a card.",
    "tip.green_again": "After every repair, your car needs a new Green light.",
    "tip.drive": "Each kilometre is a point. Reach the flag exactly for 400 more.",
    "tip.stopped": "You are stopped until you play the matching green card. The memo lists them.",
    "tip.safety": "A blue safety scores 100 once laid, or 400 if you keep it for a coup fourré.",
    "tip.extension": "At exactly 700 km you may finish, or extend the trip to 1000 for more points.",
    "tip.shoe": "The shoe is empty. Play out your cards: a safety left in hand scores nothing.",
    "tip.score": "Tap the score sheet, in the middle, to see the points at any time.",
    # The log
    "figure.hands": "Hands played",
    "figure.points": "Points scored",
    "figure.trips": "Trips completed",
    # Setting up
    "option.target_points": "Points to win",
    "option.target_points.note": "5000 is the classic match, and usually takes three to six hands.",
    "option.target": "{count}",
    "option.target.one": "One hand",
    "option.played_to": "To {count} points",
    "option.played_to.one": "A single hand",
    # The rules
    "rules.goal": "The match",
    "rules.goal.text": "Each hand is a race that scores points. The match ends after the hand in which a "
    "side reaches 5000, and the highest total wins.\n"
    "You hold 6 cards. On your turn you draw a seventh, then play one or discard one.",
    "rules.partners": "Sides",
    "rules.partners.picture": "With six seats, the pairs are 1 and 4, 2 and 5, 3 and 6",
    "rules.partners.text": "Four or six players form pairs, who sit opposite each other. Partners share "
    "one car and one score, but never see each other’s cards.\n"
    "Two or three each play alone, with one card fewer of each hazard.\n"
    "The trip is 1000 km for two pairs, and 700 km at every other table.",
    "rules.start": "A Green light, every time",
    "rules.start.text": "A car rolls only after a Green light: at the start, and again after each "
    "breakdown is mended. With Right of way it never needs one.",
    "rules.drive.text": "While your car is rolling, each milestone moves it on. A side may lay two 200s "
    "in a hand, and never go past the finish.",
    "rules.attack.text": "A hazard stops another side’s car, if it is rolling. A Speed limit holds a car "
    "to 50 km a card, rolling or not.\n"
    "You may attack before you have started, and while you are stopped.",
    "rules.remedy.text": "Each hazard has its remedy, and either partner may play it. Gasoline, Spare "
    "tire and Repairs must be followed by a Green light.",
    "rules.safety.text": "There is one of each. It cancels its hazard and protects your side for the rest "
    "of the hand. Then you draw and move again.",
    "rules.coup_fourre.text": "When your side is attacked, either partner may answer with the matching "
    "safety. The attack fails and no Green light is needed. You draw back to 6 and take a turn at once, "
    "and the players in between lose theirs.\n"
    "If your time to answer runs out, your coup fourré is played for you.",
    "rules.end": "The end of a hand",
    "rules.end.text": "A hand ends when a side completes the trip exactly, or when the shoe is empty and "
    "every card has been played.\n"
    "Whoever brings a side to exactly 700 km chooses at once: finish, or extend the trip to 1000 km for "
    "everyone.\n"
    "The next hand starts from a whole new shuffle, one seat further round.",
    "rules.score": "The score",
    "rules.points.distance": "Each kilometre",
    "rules.points.safeties": "Each safety laid",
    "rules.points.all_safeties": "All four safeties, on top",
    "rules.points.coups_fourres": "Each coup fourré, on top",
    "rules.points.trip": "Completing the trip",
    "rules.points.delayed_action": "Doing so after the shoe ran out",
    "rules.points.safe_trip": "Doing so with no 200",
    "rules.points.extension": "The extension",
    "rules.points.shutout": "Each other side left at 0 km",
    "rules.score.text": "The extension’s points go to the side that called it if it completes the trip, "
    "and otherwise to each other side.",
    "rules.rulings": "Our rulings",
    "rules.rulings.text": "A safety that lifts a breakdown counts as its remedy: a Green light is still "
    "needed.\n"
    "Both partners are asked after every attack, whatever they hold, so the wait gives nothing away.\n"
    "Once the shoe is empty, neither a safety nor a coup fourré gives an extra move.\n"
    "A trip is completed after the shoe if the shoe is empty as its last milestone is laid.\n"
    "Only a side that has driven scores a shutout.\n"
    "Equal totals share a place, and no match goes beyond 100 hands.",
}
