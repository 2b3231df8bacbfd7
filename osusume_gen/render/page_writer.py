"""Fills the templates of planned pages and writes them, in this process or in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment, Template

from osusume_gen.render import runs
from osusume_gen.render.design import Design
from osusume_gen.render.pages import Catalogue, Planned
from osusume_gen.render.pages.catalogue import Work
from osusume_gen.render.pages.correction_keys import CorrectionKeys
from osusume_gen.render.templates import Frame, naming_template_faults, page_environment
from osusume_gen.storage.small_files import DraftFolder


@dataclass
class PageWriter:
    design: Design
    catalogue: Catalogue
    pages: Sequence[Planned]
    departed: Mapping[str, list[Work]]
    """For a page's address, the papers that had it before."""
    moved_papers: str
    """What `write_moved_papers` returned."""
    preview: bool
    folder: DraftFolder

    def __getstate__(self) -> dict[str, object]:
        """Compiled templates cannot be pickled, so a spawned worker compiles its own."""
        return {name: value for name, value in vars(self).items() if name != "_templates"}

    def _environment(self) -> Environment:
        environment = page_environment(self.design)
        lists = runs.WorkLists(self.catalogue.works, self.design.phrasebook, self.design.language)
        environment.filters.update(
            recommended=lists.recommended,
            cited=lists.cited,
            linked_text=runs.linked_text,
            word_items=runs.word_items,
        )
        environment.globals.update(moved_papers=self.moved_papers)
        if self.preview:
            environment.globals.update(correction_key=CorrectionKeys(self.catalogue).of)
        return environment

    @cached_property
    def _templates(self) -> dict[str, Template]:
        environment, names = self._environment(), {page.template for page in self.pages}
        return {name: environment.get_template(f"pages/{name}.html") for name in sorted(names)}

    def compile_templates(self) -> None:
        """Forked workers inherit the result, so they need not each do this."""
        with naming_template_faults(self.design.settings.templates):
            _ = self._templates

    def write(self, span: slice, frames: Mapping[str, Frame]) -> None:
        """Each step is taken for all the pages in turn, which keeps its code in the processor's cache."""
        pages = self.pages[span]
        with naming_template_faults(self.design.settings.templates):
            data = [page.prepare() for page in pages]
            contents = [self._html(page, own, frames).encode() for page, own in zip(pages, data, strict=True)]
        for page, content in zip(pages, contents, strict=True):
            self.folder.write(page.address, content)

    def _html(self, page: Planned, data: object, frames: Mapping[str, Frame]) -> str:
        place, is_in_folder, _ = page.address.partition("/")
        return self._templates[page.template].render(
            page=data,
            frame=frames[place],
            address=page.address,
            indexed=page.indexed,
            departed=self.departed.get(page.address),
            root="../" if is_in_folder else "",
        )
