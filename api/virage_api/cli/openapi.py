"""`virage openapi`."""

import typer


def openapi() -> None:
    """Print the API's contract."""
    from virage_api.app import create_app
    from virage_api.server.openapi.contract import contract_text
    from virage_api.settings import Settings

    text = contract_text(create_app(Settings(serve_app=False)))
    typer.echo(text.encode(), nl=False)  # as bytes, whatever the console's encoding
