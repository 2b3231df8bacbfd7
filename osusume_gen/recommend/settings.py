"""Which lists a paper's page has, and how long they are."""

from typing import Annotated

from msgspec import Meta, Struct

from osusume_gen.recommend.wording import LISTS, ListName


class ListSettings(Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[ListName, ...] = LISTS
    length: Annotated[int, Meta(ge=1, le=30)] = 10
