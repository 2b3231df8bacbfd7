"""All of a project's corrections."""

from typing import Annotated

from msgspec import Meta, Struct

from osusume_gen.curate.guidance_entries import NameTopic, Pin, ReadingPath, Remove
from osusume_gen.curate.record_entries import Apart, Change, Hide, Join, JoinAuthors, JoinVenues, SplitAuthor

FORMAT = 1


class Corrections(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each field but `format` is an array of tables in the file."""

    format: Annotated[int, Meta(ge=1)] = FORMAT
    hide: tuple[Hide, ...] = ()
    join: tuple[Join, ...] = ()
    apart: tuple[Apart, ...] = ()
    change: tuple[Change, ...] = ()
    join_authors: tuple[JoinAuthors, ...] = ()
    split_author: tuple[SplitAuthor, ...] = ()
    join_venues: tuple[JoinVenues, ...] = ()
    pin: tuple[Pin, ...] = ()
    remove: tuple[Remove, ...] = ()
    topic: tuple[NameTopic, ...] = ()
    path: tuple[ReadingPath, ...] = ()
