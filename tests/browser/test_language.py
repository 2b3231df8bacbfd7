import random

from osusume_gen.papers import language_of

EXAMPLES = {
    "BERTの評価": "ja",
    "The uses of は": "en",
    "A study of 「源氏物語」": "en",
    "Bag of Words による分類": "ja",
    "ﾃｽﾄ": "ja",
    "𠮷": "ja",
    "Tokyo・Osaka": "en",
    "": "en",
}
PARTS = [
    *"のは語カーｱ𠮷々・「」()\"' \n1é한α_",
    "the",
    "Of",
    " a ",
    " and ",
    " in ",
    "BERT",
    " model ",
    "自然言語",
]


def test_the_scripts_tell_japanese_from_english_as_the_build_does(visit, site):
    draw = random.Random(0)
    texts = [*EXAMPLES, *("".join(draw.choices(PARTS, k=draw.randint(1, 14))) for _ in range(5000))]
    page = visit(site).page
    page.goto((site / "index.html").as_uri())
    found = page.evaluate("(texts) => texts.map(languageOf)", texts)
    assert found[: len(EXAMPLES)] == list(EXAMPLES.values())
    assert [text for text, language in zip(texts, found, strict=True) if language != language_of(text)] == []
