"""/help, /rules and the Customise panel."""
