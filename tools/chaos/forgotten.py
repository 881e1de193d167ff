"""A deleted player's ID is in no row, no log line, and no part of the files that SQLite has undertaken to wipe."""

import struct
from pathlib import Path

from tools.chaos.disk import Disk
from tools.chaos.world import Invariant, World

_PAGE, _WAL_HEADER, _FRAME_HEADER = 4_096, 32, 24
_TREE_PAGES = (2, 5, 10, 13)


def require_forgotten(world: World, disk: Disk, player_ids: set[int], log: str) -> None:
    names = [name for (name,) in disk.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    texts = {f"the table {name}": repr(disk.rows(f"SELECT * FROM {name}")) for name in names} | {"the log": log}
    wal = Path(f"{disk.path}-wal").read_bytes()[_WAL_HEADER + _FRAME_HEADER :]
    pages = {"the file": _pages(disk.path.read_bytes(), 0), "the write-ahead log": _pages(wal, _FRAME_HEADER)}
    whole = b"".join([page for each in pages.values() for page in each])
    wiped = {where: b"".join(map(_past_the_gap, each)) for where, each in pages.items()}
    for player_id in sorted(player_ids):
        forms = player_id.to_bytes(8), b"%d" % player_id
        world.counts["deleted IDs searched for"] += 1
        world.counts["deleted IDs left in a page's gap"] += any(form in whole for form in forms)
        found = [where for where, text in texts.items() if str(player_id) in text]
        found += [where for where, data in wiped.items() if any(form in data for form in forms)]
        if found:
            world.fail(Invariant.FORGOTTEN, f"{player_id} is still in {', '.join(found)}")


def _pages(data: bytes, between: int) -> list[bytes]:
    return [data[start : start + _PAGE] for start in range(0, len(data), _PAGE + between)]


def _past_the_gap(page: bytes) -> bytes:
    """When SQLite moves rows between pages it leaves their old copies in the gap, which only VACUUM clears."""
    kind, _, _, content_start = struct.unpack_from(">BHHH", page)
    return page[content_start:] if kind in _TREE_PAGES else page
