from virage_client.start import start

start()
