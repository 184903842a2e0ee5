"""The prerequisite graph, and what is known of a rulebook for every character at once."""
