"""Where release 1.0 had these. They have moved up, as they now check decks and settings too."""

from mystery_table.backups.archive import FILE_LIMIT, FORMAT, MANIFEST, SIZE_LIMIT
from mystery_table.backups.restoring import BEFORE, finish_restore, stage_restore
from mystery_table.backups.writing import write_backup

__all__ = [
    "BEFORE",
    "FILE_LIMIT",
    "FORMAT",
    "MANIFEST",
    "SIZE_LIMIT",
    "finish_restore",
    "stage_restore",
    "write_backup",
]
