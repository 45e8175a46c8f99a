from virage_client.app.start import start

start()
