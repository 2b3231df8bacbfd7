"""Fits the weights of the prerequisites, writes their table, and prints how they do on collections that they never met.

`make weights` runs it last, as the basic terms depend on the other weights.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import tomli_w
from collection import ROOT, digest, read_papers, read_table
from examples import LABELS, Examples
from fitting import Recipe
from msgspec.structs import replace
from scipy.special import expit

from osusume_gen import pipeline
from osusume_gen.arrays import Bools
from osusume_gen.config import Settings, open_project
from osusume_gen.guide.precedence import pair_terms
from osusume_gen.guide.prerequisites import LEAST_CHANCE, WEIGHTS
from osusume_gen.papers import LANGUAGES, Corpus, Reading, Source, read_sources
from osusume_gen.pipeline.meanings import define_terms
from osusume_gen.run import Run
from osusume_gen.terms.variants import compact
from osusume_gen.text import tokenize

_HEADER = "# Written by build/fit/prerequisite_model.py. A weight is what a unit of the column adds to the log odds.\n"
_FIELDS = (
    "言語学", "教育工学", "情報ネットワーク", "統計科学", "知覚情報処理", "情報セキュリティ", "認知科学",
    "ソフトウェア", "日本語教育", "生命、健康および医療情報学", "感性情報学", "図書館情報学および人文社会情報学",
)  # fmt: skip
_WORTH_LEARNING = ("everyday word", "short and everywhere", "termhood", "japanese", "name")
_COLUMNS = {
    "part": (*_WORTH_LEARNING, "common words", "general", "level", "in glossary", "same company"),
    "definition": (
        *_WORTH_LEARNING, "common words", "titled", "alone", "share", "in glossary", "in every definition",
        "as example", "derived", "leads its head", "same company", "subsumed",
    ),
    "usage": (
        *_WORTH_LEARNING, "level", "translated head", "translated modifier", "derived", "kind", "leads its head",
        "in dictionary", "same company", "older", "for a name", "for a whole term", "backwards",
    ),
}  # fmt: skip


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True),
    default=ROOT.parent / "shared" / "data",
    help="A folder with acl, jnlp, jnlp_sections and kaken.",
)
def main(data: Path) -> None:
    sets = [dict(labelled_pairs(*collection)) for collection in collections(data)]
    models = {}
    for name, columns in _COLUMNS.items():
        recipe = Recipe(columns, [one[name] for one in sets])
        models[name] = {column: round(weight, 3) for column, weight in recipe.fitted().items()}
        print(f"\n{name}")
        for examples, odds in recipe.held_out():
            _report(examples.name, examples.labels > 0, expit(odds) >= LEAST_CHANCE)
    WEIGHTS.write_text(_HEADER + "\n" + tomli_w.dumps(models), encoding="utf-8")


def collections(data: Path) -> Iterator[tuple[str, str, Corpus, Settings]]:
    """Each with its name, and the name of its labels. Those that share labels are held out together."""
    plain, starter = Settings(), read_sources([Source(str(ROOT / "corpus" / "papers.jsonl"))]).corpus
    yield "starter", "starter", starter, open_project([ROOT / "corpus"]).settings
    journal = [Source(str(data / name)) for name in ("jnlp.jsonl", "jnlp_sections.jsonl.gz")]
    yield "jnlp", "jnlp", read_sources(journal[:1]).corpus, plain
    yield "jnlp-bodies", "jnlp", read_sources(journal).corpus, plain
    abstracts = [paper for paper in read_papers(data / "acl.jsonl.gz") if paper.abstract]
    yield "acl", "acl", Corpus(tuple(abstracts[::30])), plain
    kaken = read_papers(data / "kaken.jsonl.gz")
    for field in _FIELDS:
        yield field, field, Corpus(tuple(paper for paper in kaken if paper.field == field)), plain


def labelled_pairs(
    name: str, group: str, corpus: Corpus, settings: Settings
) -> Iterator[tuple[str, Examples]]:
    """For each model, the candidates that have a label. One label answers for both orders of its pair."""
    comes_first = {}
    for row in read_table(LABELS / "prerequisites.tsv"):
        if row["collection"] == group:
            comes_first[row["language"], row["a"], row["b"]] = row["first"] == "A"
            comes_first[row["language"], row["b"], row["a"]] = row["first"] == "B"
    settings = _with_terms(corpus, settings, {(language, one) for language, one, _ in comes_first})
    run = Run()
    study = pipeline.study(Reading(corpus), settings, run)
    meanings = define_terms(study, settings, run)
    pairs = pair_terms(corpus, study.tokens, study.terms, study.translations, meanings, settings.text)
    basic = study.terms.basic
    keys = [
        (basic[later].language, digest(basic[earlier].key), digest(basic[later].key))
        for later, earlier in zip(pairs.later, pairs.earlier, strict=True)
    ]
    for model, own in pairs.by_evidence.items():
        known = [place for place in np.flatnonzero(own) if keys[place] in comes_first]
        labels = np.array([[comes_first[keys[place]] for place in known]], float)
        columns = {column: values[known][None] for column, values in pairs.columns.items()}
        yield model, Examples(name, group, columns, labels, np.ones(labels.shape, bool))


def _with_terms(corpus: Corpus, settings: Settings, labelled: set[tuple[str, str]]) -> Settings:
    """Makes every labelled phrase a basic term, so that the labels outlive a change in how terms are chosen."""
    tokens, names = tokenize(corpus, settings.text), []
    for language in LANGUAGES:
        stream = tokens[language]
        for phrase, key in enumerate(stream.phrase_keys(np.arange(len(stream.phrases)))):
            if (language, digest(compact(key))) in labelled:
                names.append(stream.phrase_text(phrase))
    tokens = tokenize(corpus, settings.text, names)
    found = tuple(tokens.ja.named | tokens.en.named)
    return replace(settings, terms=replace(settings.terms, add=(*settings.terms.add, *found)))


def _report(name: str, is_right: Bools, is_shown: Bools) -> None:
    right = (is_right & is_shown).sum()
    print(
        f"  {name}: {right} right of {is_shown.sum()} likely enough to show; {is_right.sum()} true in {is_right.size}"
    )


if __name__ == "__main__":
    main()
