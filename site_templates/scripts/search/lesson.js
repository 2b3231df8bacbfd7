// Above the results: the meaning and the reading path of the term that a query names.

function workLink(work) {
  const [[lang, title]] = titlesOf(work);
  const href = work.address && siteAddress(work.address);
  const link = href
    ? element("a", { href, lang, rel: !href.startsWith(ROOT.href) && "external" }, title)
    : [element("cite", { lang }, title), lookUpLink(title)];
  return [link, titleBadges(work, lang), work.year && [" ", element("time", {}, String(work.year))]];
}

// A definition in the other language says more than a dictionary's gloss in the reader's.
function meaningFigure(meanings) {
  const definitions = meanings.filter(({ origin }) => origin !== "dictionary");
  const best = definitions.length ? definitions : meanings;
  const { text, language, origin, source, quoted, modelWritten } =
    best.find((meaning) => meaning.language === interfaceLanguage()) ?? best[0];
  const stretch = ([words, href]) => (href ? element("a", { href, rel: "external" }, words) : marked(words));
  return element(
    "figure",
    { class: "meaning" },
    element(quoted ? "blockquote" : "p", { lang: language }, text),
    element(
      "figcaption",
      {},
      element("b", {}, say(`meaning_${origin}`)),
      quoted ? workLink(quoted) : source.map(stretch),
      modelWritten && [" ", modelWrittenBadge()],
    ),
  );
}

async function lessonCard({ address, label, language, number }) {
  const { meanings, path, isChosen } = await loadNumbered("lessons", number);
  const href = siteAddress(address);
  const steps = path.map((work) => element("li", {}, workLink(work)));
  return element(
    "section",
    { class: "card named term" },
    element(
      "h2",
      {},
      element("small", { class: "badge" }, say("term_kind")),
      element("a", { href, lang: language }, label),
    ),
    meanings.length > 0 && meaningFigure(meanings),
    steps.length > 0 &&
      element(
        "details",
        { open: isWide() },
        element("summary", {}, say(isChosen ? "lesson_own_path" : "lesson_path")),
        element("ol", {}, steps),
      ),
    element("a", { class: "onward", href }, say("open_term")),
  );
}
