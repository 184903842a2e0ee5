"""Rolling dice and drawing from tables."""
