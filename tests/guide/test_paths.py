"""Reading paths hold works that are about their subject, and each part is borne out."""

import random

import pytest
from msgspec.structs import replace
from support import analysed, analysed_starter, analysed_with, corpus_of

from osusume_gen.guide.path_order import Candidate, SubjectFacts, Title, order_path
from osusume_gen.guide.paths import ReadingPaths
from osusume_gen.guide.topics import NamedTopics
from osusume_gen.papers import Reference
from osusume_gen.storage.codec import decode, encode
from osusume_gen.terms import TermSettings

TERM = "question answering"
CLASSIC = Reference("Question Answering", 1990)
CITED = (
    CLASSIC,
    Reference("Numerical Recipes", 1988),
    Reference("RETRACTED: Question Answering", 1985),
)
ON_IT = [
    ("Question answering with patterns", 2001),
    ("Question answering over tables", 2005),
    ("Question answering from lectures", 2010),
    ("Question answering about images", 2020),
]
OTHERS = ["paraphrase", "phonology", "metaphor", "spelling", "prosody", "handwriting"]


def record(title, year, abstract=None, **more):
    return {
        "title": {"en": title},
        "year": year,
        "abstract": {"en": abstract or f"{title}. We study {title}."},
    } | more


def records():
    return [
        *(record(title, year, references=CITED) for title, year in ON_IT),
        record("A survey of question answering", 2015),
        record("Question answering with rules", 2008, type="retracted"),
        record("Paraphrase", 1995, "Paraphrase is easy. Paraphrase may help question answering."),
        record("A survey of paraphrase", 2012, "We survey paraphrase, which question answering needs."),
        *(
            record(f"On {subject} in {place}", 2000 + year)
            for year, subject in enumerate(OTHERS)
            for place in ("Kyoto", "Oslo")
        ),
    ]


def path_of(analysis):
    number = next(n for n, term in enumerate(analysis.terms.basic) if term.text.casefold() == TERM)
    titles = [
        *(paper.own_title for paper in analysis.corpus.papers),
        *(outside.paper.own_title for outside in analysis.library),
        *(work.title for work in analysis.citations.outside),
    ]
    return [(step.part, titles[step.work]) for step in analysis.paths.of_terms[number]]


def path_in(records):
    return path_of(analysed(corpus_of(*records), terms=TermSettings(add=(TERM,))))


def test_a_path_has_the_works_on_its_subject_in_order_and_no_others():
    titles = [title for title, _ in ON_IT]
    assert path_in(records()) == [
        ("overview", "A survey of question answering"),
        ("origin", CLASSIC.title),
        *(("step", title) for title in titles[:-1]),
        ("newest", titles[-1]),
    ]


def test_titles_alone_make_a_path_with_no_origin():
    path = path_in([one | {"abstract": {}, "references": ()} for one in records()])
    assert [part for part, _ in path] == ["overview", "step", "step", "step", "newest"]


@pytest.mark.parametrize("year", [None, 2020])
def test_without_a_course_of_years_there_is_no_origin_and_no_newest(year):
    path = path_in([one | {"year": year, "references": ()} for one in records()])
    assert [part for part, _ in path] == ["overview", "step", "step", "step", "step"]


def test_a_survey_of_a_narrower_subject_is_no_overview():
    path = path_in([*records()[:4], record("A survey of medical question answering", 2015), *records()[5:]])
    assert path
    assert "overview" not in dict(path)


def test_a_work_is_no_origin_if_a_survey_came_before_it():
    path = path_in([*records()[:4], record("A survey of question answering", 1980), *records()[5:]])
    assert ("step", CLASSIC.title) in path


def test_a_path_is_never_padded():
    assert path_in([one | {"references": ()} for one in records()[3:4] + records()[5:]]) == [
        ("step", ON_IT[3][0])
    ]


def test_a_path_may_hold_a_librarys_paper_unless_it_is_retracted():
    papers = analysed_starter().corpus.papers
    own = [paper for paper in papers if "Translation" in paper.own_title and "Survey" not in paper.own_title]
    survey = next(paper for paper in papers if paper.own_title.startswith("A Survey of Machine Translation"))
    retracted = replace(survey, id="gone", title={"en": "Machine Translation"}, type="retracted", doi=None)
    analysis = analysed_with(own, [survey, retracted])
    found = {
        (step.part, analysis.library[step.work - len(own)].paper.id)
        for path in analysis.paths.of_terms
        for step in path
        if 0 <= step.work - len(own) < len(analysis.library)
    }
    assert ("overview", survey.id) in found
    assert "gone" not in {name for _, name in found}


def test_a_term_and_its_translation_share_their_path():
    analysis = analysed_starter()
    others, paths = [one and one.term for one in analysis.guide.counterparts], analysis.paths.of_terms
    pairs = [(one, other) for one, other in enumerate(others) if other is not None and others[other] == one]
    assert sum(len(paths[one]) >= 3 for one, _ in pairs) > 20
    assert all(paths[one] == paths[other] for one, other in pairs)


def test_paths_and_topic_names_come_back_whole_from_the_cache():
    analysis = analysed_starter()
    assert decode(encode(analysis.paths), ReadingPaths) == analysis.paths
    assert decode(encode(analysis.named_topics), NamedTopics).names == analysis.named_topics.names


@pytest.mark.parametrize("seed", range(5))
def test_the_parts_of_any_path_agree_with_its_years(seed):
    draw = random.Random(seed)
    for _ in range(200):
        candidates = [
            Candidate(
                work,
                draw.choice([0, 2000, 2001, 2005, 2010]),
                1 / (1 + work / 9),
                draw.randrange(5),
                *(draw.random() < chance for chance in (0.3, 0.1, 0.8, 0.8)),
                Title(draw.choice("abcdefghijkl"), frozenset(draw.sample("uvwxyz", 2))),
            )
            for work in range(draw.randrange(12))
        ]
        path = order_path(candidates, SubjectFacts(2001, 2005, 20))
        assert bool(candidates) <= len({candidates[step.work].title.key for step in path}) == len(path) <= 7
        parts = [step.part for step in path]
        assert parts == sorted(parts, key=["overview", "origin", "step", "newest"].index)
        course = [(candidates[step.work].year, step.part) for step in path if step.part != "overview"]
        years = [year for year, _ in course if year]
        assert years == sorted(years)
        for year, part in course:
            assert part != "origin" or 0 < year < years[-1]
            assert part != "newest" or year > years[0]
