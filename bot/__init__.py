"""What the features in `cogs` share: the client, the way to and from Discord, stored rounds and screens."""
