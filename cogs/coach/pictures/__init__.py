"""The pictures of the strategy chart and of the counting indices."""
