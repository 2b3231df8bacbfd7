// Making elements. Text goes in as text nodes only, so nothing from a paper or a query is ever parsed.

const ROOT = new URL("..", document.currentScript.src);
const LANGUAGES = ["ja", "en"];

const byId = (id) => document.getElementById(id);
const siteAddress = (address) => new URL(address, ROOT).href;
const searchAddress = (query) => siteAddress(`search.html?${new URLSearchParams({ q: query })}`);
const interfaceLanguage = () => document.documentElement.lang;
const languageOf = (text) => (/[ぁ-ヿ一-鿿]/.test(text) ? "ja" : "en");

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
