"""Entries as the rows of a spreadsheet: a file to a grid of cells, and a grid to a located tree."""
