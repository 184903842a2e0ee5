"""Files to located trees: reading, the schema check, merging and overlays."""

from .book import OverlayChange, Source
from .load import load_source
from .reader import read_tree
from .tree import Items, Keys, Scalar, Tree, place_of_keys

__all__ = [
    "OverlayChange",
    "Items",
    "Keys",
    "Scalar",
    "Source",
    "Tree",
    "load_source",
    "place_of_keys",
    "read_tree",
]
