// Making elements. Text goes in as text nodes only, so nothing from a paper or a query is ever parsed.

const ROOT = new URL("..", document.currentScript.src);
const LANGUAGES = ["ja", "en"];

const byId = (id) => document.getElementById(id);
const siteAddress = (address) => new URL(address, ROOT).href;
const searchAddress = (query) => siteAddress(`search.html?${new URLSearchParams({ q: query })}`);
const interfaceLanguage = () => document.documentElement.lang;

// Attributes named on… are listeners. Attributes and children that are false or absent are left out.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  return fill(made, ...children);
}

function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

// A listener that passes over the second click or tap of a double one, which may have met another control.
const firstClickOnly = (action) => (event) => (event.detail > 1 ? event.preventDefault() : action?.(event));

// Both languages, of which a style hides one.
const switchable = (texts) =>
  LANGUAGES.map((lang) => element("i", { lang }, texts[lang] ?? texts.ja ?? texts.en));
const marked = (text) => element("span", { lang: languageOf(text) }, text);

function say(key, values = {}) {
  const { ja, en, one } = PHRASES[key];
  const filled = (text) => text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
  return switchable({ ja: filled(ja), en: filled(values.n === 1 && one ? one : en) });
}

function loadScript(address) {
  return new Promise((resolve, reject) => {
    const script = element("script", {
      src: siteAddress(address),
      onload: () => resolve(script),
      onerror: () => reject(new Error(`Could not load ${address}`)),
    });
    document.head.append(script);
  });
}

const loadedFiles = new Map();

// Gives the value that a script of data leaves on its element. Each is loaded at most once.
function loadData(address) {
  if (!loadedFiles.has(address))
    loadedFiles.set(
      address,
      loadScript(address).then((script) => script.data),
    );
  return loadedFiles.get(address);
}

// Calls back now, and whenever the interface's language changes.
function watchLanguage(show) {
  new MutationObserver(() => show()).observe(document.documentElement, { attributeFilter: ["lang"] });
  show();
}

// Titles. A `work` has the keys that the reading list gives them: see docs/reading-list.md.

const allTitles = (work) => [work.title, ...Object.values(work.translations ?? {})];
const ownLanguage = (work) => work.language ?? languageOf(work.title);
const modelWrittenBadge = () => element("small", { class: "badge model" }, say("model_written"));
const modelBadge = (work, lang) => work.modelWritten?.includes(lang) && [" ", modelWrittenBadge()];

// The title in the interface's language, or else the work's own, with the badges that follow it.
function shownTitle(work) {
  const translation = work.translations?.[interfaceLanguage()];
  const lang = translation ? interfaceLanguage() : ownLanguage(work);
  const writtenIn = work.writtenIn ?? ownLanguage(work);
  const badges = [writtenIn !== lang && [" ", languageBadge(writtenIn)], modelBadge(work, lang)];
  return {
    text: translation || work.title,
    lang,
    badges: element("span", { class: "title-badges" }, badges),
  };
}

function languageBadge(code) {
  const names = new Intl.DisplayNames(interfaceLanguage(), { type: "language" });
  const language = /^[a-z]{2,3}$/.test(code) ? names.of(code) : code;
  return element("small", { class: "badge language" }, say("written_in", { language }));
}

const TITLE_DATA = ":is([data-ja], [data-en], [data-in], [data-model])";

// Reads what `title_data` in render/runs.py wrote.
function workOf(title) {
  const { dataset } = title;
  const others = LANGUAGES.filter((lang) => dataset[lang]).map((lang) => [lang, dataset[lang]]);
  return {
    title: title.textContent,
    language: title.closest("[lang]").lang,
    translations: others.length > 0 ? Object.fromEntries(others) : undefined,
    writtenIn: dataset.in,
    modelWritten: dataset.model?.split(" "),
  };
}

// A page comes with each work's own title. Where it lists a work twice, only the first link has the data.
function startTitles() {
  const works = new Map(
    [...document.querySelectorAll(`main :is(a, cite)${TITLE_DATA}`)].map((t) => [t, workOf(t)]),
  );
  const byAddress = new Map([...works].map(([title, work]) => [title.href, work]));
  for (const link of document.querySelectorAll(".lists li > a"))
    if (!works.has(link) && byAddress.has(link.href)) works.set(link, byAddress.get(link.href));
  watchLanguage(() => works.forEach(switchTitle));
}

function switchTitle(work, title) {
  const { text, lang, badges } = shownTitle(work);
  fill(title, text).lang = lang;
  if (title.nextElementSibling?.matches(".title-badges")) title.nextElementSibling.remove();
  title.after(badges);
  const below = title.parentNode.querySelector(":scope > .other-title");
  const own = [work.language, work.title];
  const other = [own, ...Object.entries(work.translations ?? {})].find(([, each]) => each !== text);
  if (below && other) fill(below, other[1], modelBadge(work, other[0])).lang = other[0];
}
