"""The language server. Start at `server.py`, which has one handler for each request.

It resolves no name itself: it compiles with a `Recorder`, and looks up what the phases noted.
"""
