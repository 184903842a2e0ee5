"""Judging a sheet by replaying its purchases. `sheets` is the way in."""
