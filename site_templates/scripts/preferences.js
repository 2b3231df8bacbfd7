// The interface's language and theme. They are applied before the page is drawn.

// Several sites may share an origin, as project pages and files on a disk do.
const storageKey = (name) => `osusume:${ROOT.pathname}:${name}`;

// A browser may forbid storage. The site then works, and remembers nothing.
function recall(name) {
  try {
    return localStorage.getItem(storageKey(name));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), value);
    return true;
  } catch {
    return false;
  }
}

function applyPreferences() {
  const root = document.documentElement;
  root.classList.replace("no-js", "js");
  root.lang = recall("language") ?? root.lang;
  root.style.colorScheme = recall("theme") ?? "";
}

function isDark() {
  const chosen = document.documentElement.style.colorScheme;
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

// What cannot hold both languages at once.
function showPreferences() {
  const language = interfaceLanguage();
  document.title = document.querySelector("title").dataset[language] ?? document.title;
  byId("query")?.setAttribute("placeholder", PHRASES.search_hint[language]);
  byId("theme")?.setAttribute("aria-pressed", isDark());
}

function startPreferences() {
  const root = document.documentElement;
  byId("language")?.addEventListener("click", () => {
    root.lang = root.lang === "ja" ? "en" : "ja";
    remember("language", root.lang);
    showPreferences();
  });
  byId("theme")?.addEventListener("click", () => {
    root.style.colorScheme = isDark() ? "light" : "dark";
    remember("theme", root.style.colorScheme);
    showPreferences();
  });
  showPreferences();
}
