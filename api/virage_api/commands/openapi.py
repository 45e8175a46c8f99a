"""`virage openapi`."""

import typer


def openapi() -> None:
    """Print the API's contract."""
    from virage_api.contract.document import contract_text

    typer.echo(contract_text().encode(), nl=False)  # as bytes, whatever the console's encoding
