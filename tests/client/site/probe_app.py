"""An app with a button for each thing that the device layer does. It runs in the browser, in place of ours."""

import flet as ft

from virage_client.device import Sound, Vibration, open_device


async def main(page):
    device = await open_device(page)
    said = ft.Text(
        f"{device.language(['en', 'fr'])} still={device.prefers_reduced_motion} {device.server_url}"
    )
    letters = ft.Text("", size=40)

    def show_message(words):
        said.value = words
        page.update()

    words, link = "Come and play", device.link_to("/join/CODE")

    async def share():
        show_message(f"shared: {await device.host.share_after_tap(words, link)}")

    async def save():
        await device.save_file("matches.csv", "Zoé".encode())

    def feel():
        device.vibrate(Vibration.HEAVY)
        device.keep_awake(True)
        device.play(Sound.WIN)

    def on_stored(key):
        letters.value = device.storage.get(key)
        show_message(f"heard {key}")

    device.storage.changed_elsewhere.add(on_stored)
    page.add(
        ft.Container(letters, height=60),
        said,
        ft.Button("Share", on_click=share, action=device.host.share_in_tap(words, link)),
        ft.Button("Save", on_click=save),
        ft.Button("Feel", on_click=feel),
        ft.Button("Store", on_click=lambda: device.storage.set("note", ["é", 1])),
    )
    device.ready()


ft.run(main)
