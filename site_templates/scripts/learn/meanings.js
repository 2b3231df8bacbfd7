// A term's meaning, shown where an abstract links to it. The pointer or the focus shows it, and Escape hides it.
// A finger cannot hover, so its first tap shows the meaning and its second follows the link.

const HOVER_MILLISECONDS = 200;
const TIP_MARGIN_PIXELS = 8;

// Gives nothing for a term that has no meaning, or if the data cannot be loaded.
async function loadMeanings(link) {
  const address = link.href.slice(ROOT.href.length);
  const shard = await loadData(`assets/terms/meanings-${address["terms/".length]}.js`).catch(() => ({}));
  return shard[address];
}

function tipContent(link, { term, meanings }) {
  const meaning = meanings.find(({ language }) => language === interfaceLanguage()) ?? meanings[0];
  const quoted = meaning.quoted && shownTitle(meaning.quoted);
  return [
    element("b", { lang: link.closest("[lang]").lang }, term),
    element("p", { lang: meaning.language }, meaning.text),
    element(
      "p",
      { class: "source" },
      meaning.modelWritten && [modelWrittenBadge(), " "],
      say(`meaning_${meaning.origin}`),
      quoted
        ? [" · ", element("span", { lang: quoted.lang }, quoted.text), quoted.badges]
        : meaning.source && [" · ", marked(meaning.source)],
    ),
    element("a", { class: "onward", href: link.href, tabindex: -1 }, say("open_term")),
  ];
}

// Below the link's last line, or above its first where there is no room.
function placeTip(tip, link) {
  const lines = [...link.getClientRects()];
  const below = lines.at(-1).bottom + tip.offsetHeight <= innerHeight || lines[0].top < 2 * tip.offsetHeight;
  const line = below ? lines.at(-1) : lines[0];
  const furthest = document.documentElement.clientWidth - tip.offsetWidth - TIP_MARGIN_PIXELS;
  const origin = tip.offsetParent.getBoundingClientRect();
  tip.style.left = `${Math.max(Math.min(line.left, furthest), TIP_MARGIN_PIXELS) - origin.left}px`;
  tip.style.top = `${(below ? line.bottom : line.top - tip.offsetHeight) - origin.top}px`;
}

function startMeanings(links) {
  const tip = element("div", { id: "meaning", role: "tooltip", hidden: true });
  let current, timer, isFirstTap;

  function hide() {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    current = undefined;
    tip.hidden = true;
  }

  async function show(link) {
    hide();
    current = link;
    const found = await loadMeanings(link);
    if (found && current === link) {
      fill(tip, tipContent(link, found)).hidden = false;
      link.setAttribute("aria-describedby", tip.id);
      placeTip(tip, link);
    }
    return Boolean(found);
  }

  const afterPause = (action) => (event) => {
    if (event.pointerType === "touch") return;
    clearTimeout(timer);
    timer = setTimeout(action, HOVER_MILLISECONDS);
  };

  for (const link of links) {
    link.onpointerenter = afterPause(() => show(link));
    link.onpointerleave = afterPause(hide);
    link.onfocus = () => link.matches(":focus-visible") && show(link);
    link.onblur = () => tip.matches(":hover") || hide();
    link.onpointerdown = (event) => (isFirstTap = event.pointerType === "touch" && current !== link);
    link.addEventListener("click", async (event) => {
      if (!isFirstTap) return;
      isFirstTap = false;
      event.preventDefault();
      if (!(await show(link))) link.click();
    });
  }
  tip.onpointerenter = () => clearTimeout(timer);
  tip.onpointerleave = afterPause(hide);
  addEventListener("pointerdown", ({ target }) => tip.contains(target) || target === current || hide());
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("pagehide", hide);
  byId("content").append(tip);
}
