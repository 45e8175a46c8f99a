TEXTS = {"title": "Scrap Racer", "tagline": "Push your luck with the dice. A double is a crash."}
