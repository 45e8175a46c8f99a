"""The `virage-bot` command."""

import click

from virage_bot.arena.command import arena
from virage_bot.online.command import play


@click.group(commands=[arena, play], context_settings={"show_default": True, "max_content_width": 110})
def main() -> None:
    """Try your bot against others in the arena, then play the same class online."""
