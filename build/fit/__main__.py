"""Fits the default weights, writes their table, and prints how they do on collections that they never met."""

from dataclasses import replace
from pathlib import Path

import click
import tomli_w
from collection import ROOT, Shelf
from fitting import Recipe, describe
from recipes import recipes
from term_models import Fields, fit_term_models, gather_fields, held_out
from threadpoolctl import threadpool_limits

from osusume_gen.weights import Models, Weights, default_weights
from osusume_gen.weights.table import TABLE

_HEADER = "# Written by `make weights`. In each model, a weight is what a unit of the column adds to the log odds.\n"


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True),
    default=ROOT.parent / "shared" / "data",
    help="A folder with acl, csfcube, jnlp and kaken, and their answers in gold/.",
)
@click.option("--ablate", is_flag=True, help="Also print what each column takes off the held-out loss.")
@click.option("--terms-only", is_flag=True, help="Fit only the models that choose and order the basic terms.")
def main(data: Path, ablate: bool, terms_only: bool) -> None:
    models: Models = {}
    shelf = Shelf(data, models)
    with threadpool_limits(1):
        fields = gather_fields(shelf)
        models |= fit_term_models(fields.taught, fields.with_bodies)
        # Every later signal reads termhood, so its weights are in force first.
        _write(default_weights() | models)
        _report_terms(fields)
        for name, recipe in () if terms_only else recipes(shelf):
            models[name] = _rounded(recipe.fitted())
            _report(name, recipe, ablate)
    if not terms_only:
        _write(models)


def _rounded(weights: Weights) -> Weights:
    return {column: round(weight, 3) for column, weight in weights.items()}


def _write(models: Models) -> None:
    table = {name: _rounded(weights) for name, weights in models.items()}
    TABLE.write_text(_HEADER + "\n" + tomli_w.dumps(table), encoding="utf-8")
    default_weights.cache_clear()


def _report_terms(fields: Fields) -> None:
    print("terms, with the whole field held out", flush=True)
    for field, models in held_out(fields):
        f_measure, order = field.scores(models)
        levels = "" if field.by_keywords else f", levels {order:.2f}"
        print(f"  {field.name:<20}F@500 {f_measure:.3f}{levels}")


def _report(name: str, recipe: Recipe, ablate: bool) -> None:
    print(f"\n{name}", flush=True)
    for examples, odds in recipe.held_out():
        is_fitted_to = examples.ideal is not None and any(examples is one for one in recipe.examples)
        folds = f" ({describe(examples, recipe.out_of_fold(examples))} out of fold)" if is_fitted_to else ""
        print(f"  {examples.name:<14}{describe(examples, odds)}{folds}")
    whole = recipe.held_out_losses() if ablate else 0
    for column in recipe.columns if ablate else ():
        rest = replace(recipe, columns=[other for other in recipe.columns if other != column])
        print(
            "    without {}: loss {:+.0f}, and {:+.0f} in order".format(
                column, *rest.held_out_losses() - whole
            )
        )


if __name__ == "__main__":
    main()
