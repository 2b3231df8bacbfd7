from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from osusume_gen.cli import options

if TYPE_CHECKING:
    from osusume_gen.evaluate import Score, TermScore

_TABLES = {
    "Terms found": ("title", "abstract", "keywords", "all"),
    "By section": ("introduction", "related work", "method", "experiments", "conclusion", "other", "body"),
}


@click.command("evaluate", epilog=options.SOURCE_HELP)
@options.sources
@click.option(
    "--terms",
    type=options.PATH,
    metavar="FILE",
    help="A CSV or TSV of the field's basic terms, with the columns `term` and `level`, to score the ranking by.",
)
@options.model
@options.analysis_options
def command(**given: Any) -> None:
    """Hide a fifth of the translations, keywords and references, and see how well they are found again."""
    from osusume_gen.actions.analyse import read_project, saved_model
    from osusume_gen.cli.perform import begin, save_report
    from osusume_gen.evaluate import read_gold_terms, score_lists, score_terms

    gold = read_gold_terms(given["terms"]) if given["terms"] else None
    # The trials would push the collection's own stages out of the cache.
    project, run = begin(given | {"no_cache": True})
    reading, settings = read_project(project, run), project.settings
    lists = list(score_lists(reading, settings, run, saved_model(project)))
    terms = list(score_terms(reading.corpus, gold, settings, run)) if gold else []
    save_report(
        {"papers": len(reading.corpus), "lists": lists, "terms": terms, "seconds": run.seconds}, given
    )
    click.echo("\n".join(_list_table(lists)))
    if terms:
        click.echo("\n".join([*_f_tables(terms), *_rank_table(terms)]))


def _list_table(scores: "list[Score]") -> Iterator[str]:
    yield f"\n{'Held out':<46}{'Papers':>8}{'nDCG@10':>10}{'Found in 10':>14}"
    for score in scores:
        if score.papers:
            yield f"{score.question:<46}{score.papers:>8,}{score.ndcg:>10.3f}{score.found:>14.0%}"
        else:
            yield f"{score.question:<46}  not measured: needs more {score.needs}"


def _f_tables(scores: "list[TermScore]") -> Iterator[str]:
    for title, fields in _TABLES.items():
        if shown := [score for score in scores if score.field in fields]:
            yield from _f_table(title, fields, shown)


def _f_table(title: str, fields: tuple[str, ...], scores: "list[TermScore]") -> Iterator[str]:
    cutoffs = " ".join(f"{f'F@{cutoff}':>5}" for cutoff in scores[0].f)
    yield "\n" + f"{title:<14}" + "".join(f"{field:<20}" for field in fields).rstrip()
    yield " " * 14 + "   ".join([cutoffs] * len(fields))
    cells = {(score.measure, score.field): " ".join(f"{f:.3f}" for f in score.f.values()) for score in scores}
    for measure in dict.fromkeys(score.measure for score in scores):
        yield (
            f"{measure:<14}" + "".join(f"{cells.get((measure, field), ''):<20}" for field in fields).rstrip()
        )


def _rank_table(scores: "list[TermScore]") -> Iterator[str]:
    yield "\n" + f"{'Mean rank':<14}" + "".join(f"{f'Level {level}':>10}" for level in scores[0].mean_ranks)
    for score in scores:
        if score.field == "all":
            ranks = ("-" if rank is None else f"{rank:.0f}" for rank in score.mean_ranks.values())
            yield f"{score.measure:<14}" + "".join(f"{rank:>10}" for rank in ranks)
