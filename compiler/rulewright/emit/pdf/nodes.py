"""The data that the templates set.

A node is a string, which is only ever text, a list of nodes, or a mapping whose `is` names the
function in `nodes.typ` that sets it.
"""

from __future__ import annotations

from typing import Any

Node = Any


def node(name: str, /, **fields: object) -> dict[str, Any]:
    return {"is": name, **fields}
