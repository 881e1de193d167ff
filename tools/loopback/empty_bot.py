"""The floor: discord.py answering /deal and a press with no game, no database and no picture."""

import os
from typing import Any

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


def screen(*labels: str) -> discord.ui.LayoutView:
    row: Any = discord.ui.ActionRow(*(discord.ui.Button(label=label, custom_id=label) for label in labels))
    body: Any = discord.ui.Container(discord.ui.TextDisplay("Dealer 10\nYou 18"), row)
    view = discord.ui.LayoutView(timeout=None).add_item(body)
    view.stop()  # or discord.py keeps it
    return view


@tree.command()
async def deal(interaction: discord.Interaction, bet: str) -> None:
    await interaction.response.send_message(view=screen("Hit", "Stand", "Double", "Split"))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(view=screen("Deal again", "Change bet"))


@client.event
async def setup_hook() -> None:
    await tree.sync()


def main() -> None:
    client.run(os.environ["DISCORD_TOKEN"])
