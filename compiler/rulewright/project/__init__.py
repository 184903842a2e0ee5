"""Runs the phases in order, composes the back ends, and owns the cache and all writing."""
