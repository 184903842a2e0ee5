"""A LevelDB database as files: a manifest with no tables, and a log that holds every record.

LevelDB replays the log when it first opens the folder, as it would after any exit. The format is
that of its `doc/log_format.md`, `db/write_batch.cc` and `db/version_edit.cc`. Writing it here
needs neither Node.js nor a compiled library, and gives the same bytes each time.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Mapping

_BLOCK, _HEADER = 32_768, 7
_FULL, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4
_COMPARATOR, _LOG_NUMBER, _NEXT_FILE, _LAST_SEQUENCE = 1, 2, 3, 4
_PUT = 1


def database_files(records: Mapping[str, str]) -> dict[str, bytes]:
    edit = bytes([_COMPARATOR]) + _sized("leveldb.BytewiseComparator")
    edit += bytes([_LOG_NUMBER, 2, _NEXT_FILE, 3, _LAST_SEQUENCE, 0])
    batches = (
        struct.pack("<QIB", sequence, 1, _PUT) + _sized(key) + _sized(value)
        for sequence, (key, value) in enumerate(records.items(), 1)
    )
    return {
        "CURRENT": b"MANIFEST-000001\n",
        "MANIFEST-000001": _log([edit]),
        "000002.log": _log(batches),
    }


def _sized(text: str) -> bytes:
    """After its length as a varint."""
    data = text.encode(errors="replace")
    size, prefix = len(data), bytearray()
    while size > 0x7F:
        prefix.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*prefix, size]) + data


def _log(records: Iterable[bytes]) -> bytes:
    """Each record is cut into fragments, none of which crosses the end of a block."""
    log = bytearray()
    for record in records:
        start = 0
        while start < len(record):
            if (left := -len(log) % _BLOCK) < _HEADER:
                log += bytes(left)
            end = start + _BLOCK - len(log) % _BLOCK - _HEADER
            ends = end >= len(record)
            part = (_LAST if ends else _MIDDLE) if start else (_FULL if ends else _FIRST)
            fragment = bytes([part]) + record[start:end]
            log += struct.pack("<IH", _checksum(fragment), len(fragment) - 1) + fragment
            start = end
    return bytes(log)


def _remainder(byte: int) -> int:
    for _ in range(8):
        byte = byte >> 1 ^ (0x82F63B78 if byte & 1 else 0)
    return byte


_REMAINDERS = tuple(map(_remainder, range(256)))


def _checksum(data: bytes) -> int:
    """CRC-32C, with LevelDB's mask."""
    crc = 0xFFFFFFFF
    for byte in data:
        crc = _REMAINDERS[(crc ^ byte) & 0xFF] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF
