import random

import pytest
from msgspec.structs import replace
from support import starter

from osusume_gen import parallel
from osusume_gen.errors import InputError
from osusume_gen.papers import Corpus
from osusume_gen.storage.cache import Cache
from osusume_gen.storage.codec import encode
from osusume_gen.storage.memo import Memo
from osusume_gen.text import TextSettings, cutting, recutting, tokenize

SETTINGS = TextSettings()


@pytest.fixture
def kept(tmp_path):
    return Memo(Cache(tmp_path), "cuts", "")


@pytest.fixture
def papers_cut(monkeypatch):
    """The ids of the papers that were cut since it was last cleared."""
    ids = set()

    def watched(papers, *rest):
        ids.update(paper.id for paper in papers)
        return cutting.cut_papers(papers, *rest)

    monkeypatch.setattr(recutting, "cut_papers", watched)
    return ids


@pytest.mark.parametrize("seed", range(4))
def test_cutting_only_the_new_papers_gives_what_cutting_all_gives(seed, kept):
    draw, papers = random.Random(seed), starter().papers[:30]
    for count in 6 * seed, 20, 0, 5, 5:
        corpus = Corpus(tuple(draw.choices(papers, k=count)))
        assert encode(tokenize(corpus, SETTINGS, memo=kept)) == encode(tokenize(corpus, SETTINGS))


def test_only_a_new_or_reworded_paper_is_cut(kept, papers_cut):
    new, reworded, redated, hidden, *rest = starter().papers[:10]
    tokenize(Corpus((reworded, redated, hidden, *rest)), SETTINGS, memo=kept)
    papers_cut.clear()
    edited = replace(reworded, title={"en": "Tides"}), replace(redated, year=1900)
    tokenize(Corpus((new, *edited, *rest)), SETTINGS, memo=kept)
    assert papers_cut == {new.id, reworded.id}


def test_the_cache_holds_only_the_last_builds_text(kept, tmp_path):
    first, second = starter().papers[:2]
    for papers, is_held in ((first, replace(second, title={"en": "Zyxwords"})), True), ((first,), False):
        tokenize(Corpus(papers), SETTINGS, memo=kept)
        (entry,) = (tmp_path / "cuts").iterdir()
        assert (b"Zyxwords" in entry.read_bytes()) == is_held


def test_another_user_dictionary_cuts_every_paper_again(kept, papers_cut):
    corpus = Corpus(starter().papers[:3])
    tokenize(corpus, SETTINGS, memo=kept)
    papers_cut.clear()
    tokenize(corpus, SETTINGS, memo=Memo(kept.cache, kept.name, "another digest"))
    assert len(papers_cut) == 3


@pytest.mark.parametrize("method", [parallel.START_METHOD, "loky"])
def test_workers_cut_as_one_process_does(method, monkeypatch):
    corpus = Corpus(starter().papers[:40])
    alone = encode(tokenize(corpus, SETTINGS))
    monkeypatch.setattr(parallel, "START_METHOD", method)
    monkeypatch.setitem(parallel.SECONDS_WORTH_A_WORKER, method, 1e-9)
    monkeypatch.setattr(cutting, "_SECONDS_A_BATCH", 0.0005)
    assert encode(tokenize(corpus, SETTINGS, jobs=2)) == alone


def test_the_papers_that_are_cut_first_keep_their_rows(monkeypatch):
    corpus, draw = Corpus(starter().papers[:40]), random.Random(0)
    monkeypatch.setattr(cutting, "may_need_models", lambda _: False)
    in_order = encode(tokenize(corpus, SETTINGS))
    monkeypatch.setattr(cutting, "may_need_models", lambda _: draw.random() < 0.3)
    assert encode(tokenize(corpus, SETTINGS)) == in_order


def test_a_worker_names_a_bad_user_dictionary(monkeypatch, tmp_path):
    (path := tmp_path / "words.dic").write_text("not compiled")
    monkeypatch.setitem(parallel.SECONDS_WORTH_A_WORKER, parallel.START_METHOD, 1e-9)
    with pytest.raises(InputError, match=r"words\.dic: not a compiled Sudachi"):
        tokenize(Corpus(starter().papers[:40]), TextSettings(str(path)), jobs=2)
