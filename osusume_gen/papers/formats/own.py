"""Our own paper records. Values are plain text, and stay as written."""

from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from osusume_gen.papers.paper import Paper
from osusume_gen.papers.record import Record
from osusume_gen.papers.spelling import language_of


def write_papers(papers: Iterable[Paper], stream: BinaryIO) -> None:
    encoder = msgspec.json.Encoder()
    stream.writelines(encoder.encode(paper) + b"\n" for paper in papers)


def read(line: str) -> Record:
    item = msgspec.json.decode(line)
    for key in "title", "abstract":
        if isinstance(item.get(key), str):
            item[key] = {language_of(item[key]): item[key]}
    record = msgspec.convert(item, Record)
    return record
