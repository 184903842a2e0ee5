"""Steps and sheets as YAML, with a line for each section."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import yaml


class _Unaliased(yaml.representer.SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _as_steps(node: yaml.Node) -> yaml.Node:
    for step in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        for _, section in step.value if isinstance(step, yaml.MappingNode) else ():
            section.flow_style = True
    return node


def _text(node: yaml.Node) -> str:
    return str(yaml.serialize(node, width=10**6, allow_unicode=True)).rstrip("\n")


def steps_as_yaml(steps: Any) -> str:
    """Indented to stand under the stage's key."""
    text = _text(_as_steps(_Unaliased(sort_keys=False).represent_data(steps)))
    return "\n".join(f"  {line}" for line in text.splitlines())


def sheet_as_yaml(sheet: Mapping[str, Any]) -> str:
    node = _Unaliased(sort_keys=False).represent_data(sheet)
    for _, stage in node.value:
        _as_steps(stage)
    return _text(node)
