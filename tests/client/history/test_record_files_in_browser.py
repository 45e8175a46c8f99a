import json

from tests.api.played import CLASSIC, as_json, played
from virage_api.domain.history.records import record_of
from virage_client.features.history.records.file import MOST_BYTES


def choose(phone, button, content):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap(button)
    chooser.value.set_files({"name": "class.ndjson", "mimeType": "text/plain", "buffer": content})


def test_a_file_s_matches_replay_with_no_server_and_its_faults_are_named(phone):
    whole, altered = (as_json(record_of(*played(CLASSIC, 4, seed))) for seed in (0, 1))
    whole["seats"][0]["name"] = "Élodie"
    altered["moves"][4]["events"] = []
    phone.go("/history")
    phone.tap("Open a record")
    phone.see("up to 20")
    phone.set_offline(True)

    choose(phone, "Choose a file", b" " * (MOST_BYTES + 1))
    phone.see("This file is over 20")
    export = "\r\n".join(json.dumps(each, ensure_ascii=False) for each in (whole, altered))
    choose(phone, "Choose another file", export.encode("utf-16"))
    phone.see("Élodie")
    phone.tap_id("filed-2")
    phone.see("move 5 isn’t what the seed and the rules lead to")
    phone.back()

    phone.tap_id("filed-1")
    phone.tap("Next move")
    phone.see(f"Move 1 of {len(whole['moves'])}")
    phone.tap("Result and proof of fair play")
    phone.tap("Check it here")
    phone.see("The seed fits its fingerprint")
    phone.back()
    phone.see_no("Check it here")
    phone.settle()
    phone.back()

    choose(phone, "Choose another file", json.dumps(whole, indent=2).encode())
    phone.see(f"Move 0 of {len(whole['moves'])}")
    phone.tap("Next move")
    phone.until(lambda: "step=1" in phone.page.url)
    phone.set_offline(False)
    phone.reload()
    choose(phone, "Choose a file", json.dumps(whole).encode())
    phone.see(f"Move 1 of {len(whole['moves'])}")
