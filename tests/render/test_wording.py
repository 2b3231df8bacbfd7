from osusume_gen.render.wording import Phrasebook


def test_a_maintainers_phrase_is_used_whichever_section_it_stands_under(tmp_path):
    (tmp_path / "wording.toml").write_text('[pages]\noutside = { ja = "よそ", en = "Elsewhere" }', "utf-8")
    phrasebook = Phrasebook(str(tmp_path))
    assert phrasebook.wording("outside") == ("よそ", "Elsewhere")
    assert phrasebook.sections["scripts"]["outside"].en == "Elsewhere"
