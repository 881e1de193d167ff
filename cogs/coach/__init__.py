"""/advise, /chart, the Hint and Review buttons, and the same advice on the console."""
