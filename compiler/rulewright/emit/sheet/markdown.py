"""The printed sheet as a compact stat block."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...messages import joined, translate
from ...pages.wording import escape_markdown
from . import Laid


def _plain(text: object) -> str:
    return escape_markdown(" ".join(str(text).split()))


def _figure(row: Mapping[str, Any]) -> str:
    if track := row.get("track"):
        return str(track["left"]) if track["max"] is None else f"{track['left']}/{track['max']}"
    if "plain" in row:
        return translate("sheet.with_plain", value=row["value"], plain=row["plain"])
    return str(row.get("value", ""))


def _item(row: Mapping[str, Any]) -> str:
    note = f"({row['note']})" if "note" in row else ""
    return _plain(f"{row['name']} {_figure(row)} {note}")


def _block(block: Mapping[str, Any]) -> Iterator[str]:
    rows, columns = block["rows"], block["columns"]
    if not columns:
        yield f"**{_plain(block['name'])}:** {joined('commas', map(_item, rows))}"
        return
    yield f"| {' | '.join(map(_plain, (block['name'], *columns)))} |"
    yield f"|---{'|--:' * len(columns)}|"
    for row in rows:
        cells = row.get("cells") or [""] * len(columns)
        yield f"| {' | '.join((_item(row), *map(_plain, cells)))} |"


def sheet_markdown(laid: Laid) -> str:
    head = f"# {_plain(laid['name'] or translate('sheet.unnamed'))}\n\n*{_plain(laid['rulebook'])}*"
    return "\n\n".join([head, *("\n".join(_block(block)) for block in laid["blocks"])]) + "\n"
