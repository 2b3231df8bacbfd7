// One recommended paper, with its reason and a button that saves it.

function linkToCard(card, id) {
  const { text, lang } = shownTitle(card);
  return element("a", { href: siteAddress(card.address), lang, id }, text);
}

function recommendedEntry({ card, source }, onSave) {
  const id = `for-you-${card.number}`;
  const onclick = firstClickOnly(() => onSave(card));
  return element(
    "li",
    { "data-address": card.address },
    element("div", { class: "title" }, linkToCard(card, id), shownTitle(card).badges),
    element(
      "p",
      { class: "facts" },
      card.isSurvey && element("b", { class: "badge" }, say("survey")),
      card.year && element("time", {}, String(card.year)),
      card.citedBy > 0 && element("span", {}, say("cited_here", { n: card.citedBy })),
    ),
    element(
      "p",
      { class: "because" },
      say(source.cites.includes(card.number) ? "for_you_cited_in" : "for_you_close_to"),
      " ",
      linkToCard(source),
    ),
    element("button", { class: "button", "aria-describedby": id, onclick }, say("for_you_save")),
  );
}
