"""The reference as pages of blocks, which the site, the Markdown and the bundle all render.

Start at `reference.py`, which lists the pages. `blocks.py` defines what a page is made of.
"""
