"""The screens of /help, /rules and Customise."""
