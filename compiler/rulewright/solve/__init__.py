"""Finds a legal sheet for a goal, or proves that there is none. Start reading at `search`."""
