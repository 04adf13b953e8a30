"""A run outside the app: tables, a script, and the player in a notebook."""
