import flet as ft

from virage_client.app import main

ft.run(main)
