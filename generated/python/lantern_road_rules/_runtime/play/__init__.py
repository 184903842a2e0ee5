"""Characters at the table: actions, and the order of turns."""
