"""What the solver does for a player: the cheapest plan to a goal, and characters made at random."""
