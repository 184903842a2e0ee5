"""Runs a bundle's own trees, for a bundle that cannot be compiled again."""

from .reader import book_of, language_of

__all__ = ["book_of", "language_of"]
