"""The formula language: its grammar, its types, and a formula in plain English."""
