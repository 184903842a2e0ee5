"""The back ends. Each gives its files by path, and none writes them."""
