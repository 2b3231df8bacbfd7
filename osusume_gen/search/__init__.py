"""The search index, which `site_templates/scripts/search` queries in the browser."""

from osusume_gen.search.facets import Label
from osusume_gen.search.files import data_script
from osusume_gen.search.index import ListedAuthor, ListedTerm, Listing, Searchable, write_search_index
from osusume_gen.search.names import SuggestedPage
from osusume_gen.search.rule import fold

__all__ = [
    "Label",
    "ListedAuthor",
    "ListedTerm",
    "Listing",
    "Searchable",
    "SuggestedPage",
    "data_script",
    "fold",
    "write_search_index",
]
