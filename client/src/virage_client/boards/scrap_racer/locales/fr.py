TEXTS = {"title": "Scrap Racer", "tagline": "Tentez votre chance aux dés. Un double, et c’est l’accident."}
