"""What each slash command and button does. These join Discord's input to the services and screens."""
