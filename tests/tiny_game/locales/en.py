TEXTS = {
    "title": "Tiny Race",
    "tagline": "Two teams, one track. Step or roll.",
    "rules.text": "Partners move the same counter.\nThe first team to land exactly on the goal wins.",
    "team": "{names}: {distance} of {goal}",
    "move.play": "Step {steps}",
    "move.roll": "Roll",
    "move.catch_up": "Catch up",
    "log.rolled": "{name} rolls a {die}.",
    "log.moved": "{name} moves to {distance}.",
    "ending.reached_goal": "The winners reached the goal.",
}
