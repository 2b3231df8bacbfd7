"""Bounds far above real use, so that a damaged file is refused before it fills the memory."""

from osusume_gen.papers.record import BadRecordError

MB = 2**20
RECORD_SIZE = 8 * MB
FILE_SIZE = 2048 * MB
ARCHIVE_DEPTH = 4
TABLE_CELLS = 20_000_000


def unpacked_size(packed: int) -> int:
    """Papers pack to about a tenth; nothing real packs to a hundredth and is large too."""
    return min(max(256 * MB, 100 * packed), FILE_SIZE)


def check_record_size(size: int) -> None:
    if size > RECORD_SIZE:
        raise BadRecordError(f"the record is over the limit of {RECORD_SIZE // MB} MB")
