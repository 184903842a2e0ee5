"""What differs between two editions of a rulebook, and for whom. Both are read as bundles."""
