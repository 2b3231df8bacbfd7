"""The one layer that turns the analysis into what pages show. Templates only lay it out."""

from collections import Counter

from osusume_gen.errors import OsusumeError
from osusume_gen.render.pages.author import author_pages
from osusume_gen.render.pages.browse import browse_pages
from osusume_gen.render.pages.catalogue import Catalogue
from osusume_gen.render.pages.course import course_pages
from osusume_gen.render.pages.home import home_pages
from osusume_gen.render.pages.paper import paper_pages
from osusume_gen.render.pages.plan import Planned
from osusume_gen.render.pages.searchable import searchable
from osusume_gen.render.pages.term import term_pages
from osusume_gen.render.pages.topic import topic_pages

__all__ = ["Catalogue", "Planned", "plan_pages", "searchable"]


def plan_pages(catalogue: Catalogue) -> list[Planned]:
    kinds = (home_pages, topic_pages, term_pages, course_pages, browse_pages, author_pages, paper_pages)
    pages = [page for kind in kinds for page in kind(catalogue)]
    [(address, uses)] = Counter(page.address for page in pages).most_common(1)
    if uses > 1:
        raise OsusumeError(f"{uses} pages would share {address}, so none was written; please report this")
    return pages
