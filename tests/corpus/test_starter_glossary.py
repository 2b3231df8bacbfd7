from sites import starter
from support import ROOT

from osusume_gen.papers import language_of
from osusume_gen.papers.glossary import read_glossary


def test_each_row_is_marked_as_model_written_and_defined_in_both_languages():
    for entry in read_glossary(ROOT / "corpus" / "glossary.csv"):
        assert entry.source == "model-written"
        assert (language_of(entry.definition_ja), language_of(entry.definition_en)) == ("ja", "en"), entry


def test_each_term_of_the_first_two_levels_has_the_glossarys_meaning_in_both_languages():
    analysis = starter()
    languages = {
        (term.language, term.text): {meaning.language for meaning in meanings if meaning.model_written}
        for term, meanings in zip(analysis.terms.basic, analysis.meanings.of_terms, strict=True)
        if term.level <= 2
    }
    assert {language for language, _ in languages} == {"ja", "en"}
    assert [term for term, found in languages.items() if found != {"ja", "en"}] == []
