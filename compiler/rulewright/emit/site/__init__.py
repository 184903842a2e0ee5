"""The reference as a static site, which needs no server and asks nothing of any other host."""

from .files import library_files, site_files

__all__ = ["library_files", "site_files"]
