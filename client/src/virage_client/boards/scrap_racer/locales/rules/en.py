TEXTS = {
    "source.printed": "Printed",
    "source.published": "Published",
    "source.house": "House rule",
    "source.printed.note": "From the expansion’s rulebook.",
    "source.published.note": "From the publisher’s and reviewers’ descriptions of the base game.",
    "source.house.note": "Ours, where neither says. Your box may differ.",
    "rules.gist": "In short",
    "rules.gist.note": (
        "Roll dice one by one, and stop when you like to drive their sum. Roll the same number twice and you "
        "crash instead. After three laps, whoever is furthest past the line wins."
    ),
    "rules.sources": "Where these rules come from",
    "rules.sources.note": (
        "Scrap Racer is by Anika and Sebastian Richter, published by Queen Games. We have the expansion’s "
        "rulebook but not the base game’s, so each rule here names its source."
    ),
    "rules.race": "The race",
    "rules.race.printed": "Two to eight players race on a loop of straights and curves.",
    "rules.race.published": "The loop has 14 segments, and a race is three laps.",
    "rules.race.house": (
        "A segment has three spaces, and a table may choose one to five laps. Once a racer finishes, the round "
        "is played out, and the one furthest past the line wins. Of two racers that are level, the first to "
        "get there is ahead."
    ),
    "rules.turn": "Your turn",
    "rules.turn.published": (
        "Roll one die at a time, up to six. After any die you may stop and drive their sum. The more dice you "
        "have, the likelier that the next equals one of them."
    ),
    "rules.turn.house": (
        "Before your first die you may play one bonus card. An ability’s extra step is always optional."
    ),
    "rules.crash": "Doubles and crashes",
    "rules.crash.published": (
        "A die that equals an earlier one is a double. Unless a boost mends it, you crash: you don’t drive, you "
        "take a marker, and you draw from the crash deck of that number."
    ),
    "rules.boosts": "Boosts",
    "rules.boosts.printed": "When a racer completes a lap, the empty boost spaces are refilled.",
    "rules.boosts.published": "Boosts lie face down on the track. Land on one to take it.",
    "rules.boosts.house": (
        "You hold {max_boosts} at most. Spend as many as you like on the die just rolled. A 6 can’t be nudged "
        "round to a 1."
    ),
    "rules.bonus": "Bonus cards",
    "rules.bonus.published": "Every {markers_per_card} markers become a bonus card.",
    "rules.duel": "Duels",
    "rules.duel.printed": "Land on another racer’s space and you duel. The winner moves 1 forward and lands again.",
    "rules.duel.house": "Each rolls a die and the higher wins. A tie is rolled again.",
    "rules.laps": "Goal cards",
    "rules.laps.printed": "The expansion adds goal tokens (“jetons Objectif”), so that there are enough for everyone.",
    "rules.laps.published": "A racer that completes a lap draws a goal card.",
    "rules.laps.house": (
        "The last lap has none. Cards ignore racers that have finished, and move the others from front to back. "
        "We take the goal tokens to be lap markers: the app counts each racer’s laps in their place."
    ),
    "rules.racers": "The racers",
    "rules.racers.printed": (
        "Each racer has an ability. The rulebook gives two in full, and shows a third’s extra step on a straight."
    ),
    "rules.sections": "The expansion’s sections",
    "rules.sections.printed": "The table picks any of the three, and each replaces a random segment of the loop.",
    "rules.sections.house": (
        "A section replaces a segment of its own shape, straight or curve, and its boost spaces with it. The first "
        "segment and the two beside the pit stop are never replaced."
    ),
    "rules.construction": "Construction",
    "rules.construction.printed": (
        "Reach Stop and you must halt there. No ability or bonus card moves you on before your next turn. "
        "A duel there is fought as usual, and its winner moves to the worksite."
    ),
    "rules.construction.house": (
        "Stop also halts a racer that is going backwards, even on a harpoon. Harpoons, crash cards and goal cards "
        "don’t move a racer held there."
    ),
    "rules.mud": "Mud",
    "rules.mud.printed": (
        "Land on the first space and go back one die; on the second, forward two dice; on the third, forward one "
        "die. A double is no crash here. Any duel comes afterwards."
    ),
    "rules.mud.house": "In one chain of events, the mud moves each racer only once.",
    "rules.scrapyard": "Scrapyard",
    "rules.scrapyard.printed": (
        "Land here and take a token. At the end of a later turn you may drop it on your space, outside the "
        "scrapyard. Entering that space, either way, then costs the token’s number in steps, and removes it. With "
        "too few steps you stop just before. A duel’s winner enters for free; an ability’s step never does."
    ),
    "rules.scrapyard.house": (
        "Tokens are worth {values}. None can be dropped on the grid, the pit’s centre or another token."
    ),
    "rules.pit_stop": "Pit stop",
    "rules.pit_stop.printed": (
        "A detour of five spaces. Any movement that reaches its centre ends there, with no duel, and you may take "
        "an ability tile other than your racer’s own. It works for the rest of the race, on top of your others."
    ),
    "rules.pit_stop.house": (
        "Only your own dice can turn into the detour. There is one tile of each ability, and you take one only "
        "when you arrive forwards, which may be on another player’s turn. At the centre you take no ability step, "
        "and roll no more that turn. If you turn in and a token on the detour’s first space halts you on the fork, "
        "you have no ability step either."
    ),
    "rules.pairs": "With two players",
    "rules.pairs.published": "Each player drives two racers, and the better second racer decides.",
    "rules.pairs.house": (
        "If only one player has a racer over the line, they win. Cards, boosts, markers and scrap belong to one "
        "racer, and team-mates duel too."
    ),
}
