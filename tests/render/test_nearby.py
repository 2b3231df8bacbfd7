import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sites import files_of, starter
from support import analysed_with

from osusume_gen.arrays import TopK
from osusume_gen.render.nearby import _alike_together, write_nearby
from osusume_gen.render.pages import Catalogue
from osusume_gen.storage.small_files import DraftFolder


def test_the_data_has_no_library_paper_and_no_abstract(tmp_path):
    papers = starter().corpus.papers
    library = papers[30:60]
    analysis = analysed_with(papers[:30], library)
    assert analysis.library
    write_nearby(Catalogue(analysis), DraftFolder(tmp_path))
    text = b"".join(files_of(tmp_path).values()).decode()
    assert all(paper.id in text for paper in papers[:30])
    assert not any(paper.id in text or paper.own_title in text for paper in library)
    assert not any(abstract[-30:] in text for paper in papers for abstract in paper.abstract.values())


@given(st.lists(st.integers(0, 5), min_size=1, max_size=30))
def test_every_paper_gets_a_number_and_groups_of_alike_papers_stay_together(groups):
    same = np.equal.outer(groups, groups) & ~np.eye(len(groups), dtype=bool)
    nearest = TopK(np.where(same, np.arange(len(groups)), -1).astype(np.int32), same.astype(np.float32))
    rows = _alike_together(nearest)
    assert sorted(rows) == list(range(len(groups)))
    assert np.count_nonzero(np.diff(np.array(groups)[rows])) == len(set(groups)) - 1
