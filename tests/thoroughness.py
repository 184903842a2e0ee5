"""How many cases a seeded test tries. `THOROUGH=1` asks for the long run."""

import os


def sized(quick, thorough):
    return thorough if os.environ.get("THOROUGH") == "1" else quick
