"""The one layer that turns the analysis into what pages show. Templates only lay it out."""

from osusume_gen.render.pages.author import author_pages
from osusume_gen.render.pages.browse import browse_pages
from osusume_gen.render.pages.catalogue import Catalogue
from osusume_gen.render.pages.home import home_pages
from osusume_gen.render.pages.paper import paper_pages
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.searchable import searchable
from osusume_gen.render.pages.term import term_pages
from osusume_gen.render.pages.topic import topic_pages

__all__ = ["Catalogue", "Planned", "plan_pages", "searchable"]


def plan_pages(catalogue: Catalogue) -> list[Planned]:
    kinds = (home_pages, topic_pages, term_pages, browse_pages, author_pages, paper_pages)
    return [page for kind in kinds for page in kind(catalogue)]
