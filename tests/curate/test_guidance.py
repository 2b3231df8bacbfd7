import json
import tomllib
from pathlib import Path

import numpy as np
import pytest
from correcting import corrected, corrections_in
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from sites import hostile, starter
from support import corpus_of

from osusume_gen.api import Library
from osusume_gen.errors import InputError
from osusume_gen.explain import PINNED
from osusume_gen.explain.editing import PinnedItem, with_pins, without
from osusume_gen.output.export import write_export
from osusume_gen.render import SiteSettings
from osusume_gen.render.pages import Catalogue, plan_pages
from osusume_gen.render.pages.correction_keys import CorrectionKeys


def key(row):
    return json.dumps(starter().corpus.papers[row].id)


def pair(kind, row, work, more=""):
    return f"[[{kind}]]\npaper = {key(row)}\nrecommend = {work if isinstance(work, str) else key(work)}\n{more}\n"


def shown(analysis, language="en"):
    return Library(analysis, SiteSettings(language=language))


def lists_of(analysis, row, language="en"):
    return shown(analysis, language).lists(analysis.corpus.papers[row].id)


def causes(analysis):
    return [(problem.line, problem.cause) for problem in analysis.unmatched]


def labels(analysis):
    return [topic.label for topic in Catalogue(analysis).subjects.topics]


@seed(0)
@settings(max_examples=40, deadline=None)
@given(st.sets(st.integers(0, 9)), st.lists(st.integers(0, 160), unique=True, max_size=13))
def test_edited_arrays_hold_what_edited_lists_would(places, works):
    before = starter().ranking.lists["method"]
    row = int(before.best.sizes.argmax())
    dropped = np.zeros_like(before.best.filled)
    dropped[row, list(places)] = True
    after = with_pins(
        without(before, dropped), {row: [PinnedItem(work, (f"理由{work}", "")) for work in works]}
    )

    rest = [
        item for place, item in enumerate(before.items(row)) if place not in places and item.work not in works
    ]
    pinned = [(work, 1, PINNED, (f"理由{work}", "")) for work in works]
    assert after.items(row) == pinned + rest[: max(10 - len(works), 0)]
    assert all(after.items(other) == before.items(other) for other in range(0, 160, 9) if other != row)


def test_a_file_of_format_1_is_applied_whole():
    after = corrected(starter(), Path(__file__).with_name("guidance-1.toml").read_text("utf-8"))
    library = shown(after)
    lists = library.lists("akabe-2016-error-analysis")
    assert causes(after) == []
    assert (lists["method"][0].id, lists["method"][0].reason) == (
        "kudo-2002-chunking",
        "Chosen by the maintainer: A model to follow.",
    )
    assert {"och-2003-mert", "papineni-2002-bleu"}.isdisjoint(item.id for item in lists["international"])
    assert "och-2003-mert" in {item.id for item in lists["similar"]}
    assert {("木", "Trees"), ("Tuning", "Tuning")} < set(labels(after))
    [(_, step)] = next(term for term in library.terms if term.text == "構文解析").reading_path
    assert step.id == "sassano-2007-linear-time"
    assert [work.reason for work in library.courses["seminar-2027"]] == ["Week 1", ""]
    [course] = after.paths.courses
    assert (course.title, course.commentary.introduction) == ({"ja": "ゼミ", "en": "Seminar"}, "One a week.")


def test_a_pin_comes_first_with_the_maintainers_reason_in_each_language():
    after = corrected(
        starter(),
        pair("pin", 0, 5, 'reason = { ja = "必読", en = "Read it" }')
        + pair("pin", 0, 6, 'reason = { ja = "次に" }'),
    )
    first, second, third, *_ = lists_of(after, 0)["similar"]
    assert (first.id, first.score, first.pinned) == (starter().corpus.papers[5].id, 1, True)
    assert (first.reason, second.reason) == (
        "Chosen by the maintainer: Read it",
        "Chosen by the maintainer: 次に",
    )
    assert lists_of(after, 0, "ja")["similar"][0].reason == "サイト管理者の推薦: 必読"
    assert third == lists_of(starter(), 0)["similar"][0]
    assert after.ranking.similar_within.row(0)[:2] == [5, 6]


def test_a_pin_fills_an_empty_list_and_a_removal_empties_one():
    sizes = starter().ranking.sizes("discovery").tolist()
    empty, single = sizes.index(0), sizes.index(1)
    only = json.dumps(lists_of(starter(), single)["discovery"][0].id)
    after = corrected(
        starter(),
        pair("pin", empty, single, 'list = "discovery"') + pair("remove", single, only, 'list = "discovery"'),
    )
    assert (after.ranking.sizes("discovery")[empty], after.ranking.note("discovery", empty)) == (1, None)
    assert "maintainer" in shown(after).notes(starter().corpus.papers[single].id)["discovery"]
    assert lists_of(after, single) == lists_of(starter(), single) | {"discovery": []}


def test_a_removed_pair_leaves_every_list_and_the_neighbours_of_that_paper_alone():
    near = starter().ranking.similar_within.row(0)[0]
    after, gone = corrected(starter(), pair("remove", 0, near)), starter().corpus.papers[near].id
    for name, items in lists_of(starter(), 0).items():
        assert lists_of(after, 0)[name] == [item for item in items if item.id != gone]
    assert after.neighbours.row(0) == [other for other in starter().neighbours.row(0) if other != near]
    assert near not in after.ranking.similar_within.row(0)
    assert lists_of(after, near) == lists_of(starter(), near)


def test_a_work_that_is_removed_everywhere_leaves_the_paths_too():
    work = next(steps[0].work for steps in starter().paths.of_terms if steps and steps[0].work < 100)
    after = corrected(starter(), f"[[remove]]\nrecommend = {key(work)}")
    assert not any((one.best.columns == work).any() for one in after.ranking.lists.values())
    assert work not in {step.work for steps in after.paths.of_terms + after.paths.of_topics for step in steps}
    assert not after.metadata.is_recommendable[work]


def test_cited_works_and_unranked_library_papers_can_be_chosen_and_nothing_else_moves():
    book = corpus_of({"id": "book", "title": {"en": "Seabirds"}, "abstract": {"en": "Not to be shown."}})
    cited = starter().citations.outside[3].title
    after = corrected(
        starter(), pair("pin", 0, '"seabirds"') + pair("pin", 0, json.dumps(cited)), book.papers
    )
    first, second, *_ = lists_of(after, 0)["similar"]
    assert (first.id, first.outside, second.title, second.id) == ("book", True, cited, None)
    assert not after.library[-1].paper.abstract
    old, new = shown(starter()), shown(after)
    assert all(new.lists(paper.id) == old.lists(paper.id) for paper in old.papers[1:])
    assert new.terms == old.terms
    references = (Catalogue(one).works_at(one.citations.cites.indices) for one in (starter(), after))
    assert all(one.title == other.title for one, other in zip(*references, strict=True))


def test_a_topic_is_found_by_its_label_a_name_a_term_or_a_paper():
    before, members = labels(starter()), starter().named_topics.members
    topic = next(number for number, label in enumerate(before) if "dependency parsing" in label.en)
    row = int(members[:, [topic]].toarray().argmax())
    for which in (
        f'topic = "{before[topic].ja}"',
        'topic = "Dependency  Parsing"',
        'topic = "treebank"',
        f"paper = {key(row)}",
    ):
        after = labels(corrected(starter(), f'[[topic]]\n{which}\nname = "Trees"'))
        assert after == [*before[:topic], ("Trees", "Trees"), *before[topic + 1 :]]
    half = corrected(starter(), f'[[topic]]\npaper = {key(row)}\nname = {{ ja = "木" }}')
    assert labels(half)[topic] == ("木", before[topic].en)
    assert half.named_topics.key_of(topic) == starter().named_topics.key_of(topic)


def test_own_paths_reach_the_translation_the_export_and_the_api(tmp_path):
    steps = f'steps = [{{ paper = {key(2)}, note = "First" }}, "gone", {key(1)}]'
    after = corrected(
        starter(),
        f'[[path]]\nterm = "構文解析"\n{steps}\n[[path]]\ncourse = "Seminar"\naddress = "m1"\n{steps}',
    )
    wanted = [(starter().corpus.papers[2].id, "First"), (starter().corpus.papers[1].id, "")]
    own = {term.text: term.reading_path for term in shown(after).terms if "chosen" in dict(term.reading_path)}
    assert set(own) == {"構文解析", "parsing"}
    assert [(work.id, work.reason) for _, work in own["parsing"]] == wanted
    assert [(work.id, work.reason) for work in shown(after).courses["m1"]] == wanted
    assert causes(after) == [(1, "no paper matches 'gone'"), (4, "no paper matches 'gone'")]
    write_export(after, SiteSettings(), tmp_path)
    course = json.loads((tmp_path / "courses.jsonl").read_bytes())
    assert (course["course"], course["address"]) == ("Seminar", "m1")
    assert [(step["id"], step.get("reason", "")) for step in course["reading_path"]] == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[pin]]\npaper = "gone"\nrecommend = FIRST', "no paper matches 'gone'"),
        ("[[pin]]\npaper = FIRST\nrecommend = FIRST", "is the paper itself"),
        ('[[remove]]\npaper = "gone"\nrecommend = FIRST', "no paper matches 'gone'"),
        (
            '[[remove]]\npaper = FIRST\nrecommend = FIRST\nlist = "latest"',
            'not recommended in the list "latest"',
        ),
        ('[[topic]]\ntopic = "seabirds"\nname = "x"', "no topic is called 'seabirds'"),
        ('[[topic]]\ntopic = "コーパス"\nname = "x"', "is in several topics"),
        ('[[path]]\nterm = "machine translaton"\nsteps = [FIRST]', "did you mean 'machine translation'"),
        ('[[path]]\nterm = "parsing"\nsteps = ["gone"]', "no paper matches 'gone'"),
    ],
)
def test_an_entry_that_matches_nothing_is_named_and_changes_nothing(text, cause):
    after = corrected(starter(), "\n" + text.replace("FIRST", key(0)))
    [(line, said)] = causes(after)
    assert line == 2
    assert cause in said
    assert (after.paths, after.named_topics.names) == (starter().paths, starter().named_topics.names)
    assert all(one is starter().ranking.lists[name] for name, one in after.ranking.lists.items())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[pin]]\npaper = "a"\nrecommend = "b"\nlist = "simlar"', 'did you mean "similar"'),
        ('[[topic]]\nname = "x"', "either topic"),
        ('[[topic]]\ntopic = "a"\nname = { jp = "x" }', "jp"),
        ('[[path]]\nsteps = ["a"]', "either term"),
        ('[[path]]\ncourse = "c"\naddress = "../x"\nsteps = ["a"]', "needs a name for its page"),
        ('[[path]]\nterm = "t"\nsteps = [{ paper = "a", nte = "x" }]', "nte"),
    ],
)
def test_a_malformed_entry_is_an_error_with_its_line(text, cause):
    with pytest.raises(InputError, match=rf"corrections.toml:\d: .*{cause}"):
        corrections_in(text)


def snippets_of(analysis):
    catalogue = Catalogue(analysis)
    keys = CorrectionKeys(catalogue)
    found = filter(None, (keys.of(page.address) for page in plan_pages(catalogue)))
    return [pair for correction in found for pair in correction.snippets.items()]


def test_the_previews_snippets_can_be_pasted_and_find_their_own_page():
    snippets = snippets_of(starter())
    corrections_in("\n".join(dict(snippets).values()))
    assert set(dict(snippets)) == {
        "pin",
        "remove",
        "change",
        "hide",
        "author",
        "split",
        "venue",
        "topic",
        "path",
    }
    topics = [text.partition("name =")[0] for name, text in snippets if name == "topic"]
    after = corrected(starter(), "".join(f'{text}name = "{number}"\n' for number, text in enumerate(topics)))
    assert [label.en for label in labels(after)] == list(map(str, range(starter().topics.count)))

    keys = [
        tomllib.loads(text)["hide"][0]["paper"] for name, text in snippets_of(hostile()) if name == "hide"
    ]
    after = corrected(hostile(), f'[[path]]\ncourse = "All"\naddress = "all"\nsteps = {json.dumps(keys)}')
    assert [step.work for step in after.paths.courses[0].steps] == list(range(len(hostile().corpus)))
