"""Joining the spellings of a venue."""

from collections.abc import Iterable

from msgspec.structs import replace

from osusume_gen.curate.record_entries import JoinVenues
from osusume_gen.errors import Problem
from osusume_gen.hints import did_you_mean
from osusume_gen.papers import Paper, spelling_key
from osusume_gen.papers.values import quoted


def join_venues(
    papers: tuple[Paper, ...], entries: Iterable[JoinVenues]
) -> tuple[tuple[Paper, ...], list[Problem]]:
    shown = {paper.venue: paper.venue for paper in papers if paper.venue}
    keys = {venue: spelling_key(venue) for venue in shown}
    problems = []
    for entry in entries:
        best, named = entry.names[0].strip(), set()
        for place, name in enumerate(entry.names):
            key = spelling_key(name)
            found = {now for venue, now in shown.items() if key in (keys[venue], keys[now])}
            named |= found
            if place and not found:
                hint = did_you_mean(name, shown)
                problems.append(entry.problem(f"no paper has the venue {quoted(name)}{hint}"))
        keys[best] = spelling_key(best)
        shown = {venue: best if now in named else now for venue, now in shown.items()}
    respelt = (
        replace(paper, venue=shown[paper.venue])
        if paper.venue and shown[paper.venue] != paper.venue
        else paper
        for paper in papers
    )
    return tuple(respelt), problems
