// The interface's language and theme. They are applied before the page is drawn.

function applyPreferences() {
  const root = document.documentElement;
  root.classList.replace("no-js", "js");
  watchStored("language", (language) => setPreference(root, "lang", language ?? root.lang));
  watchStored("theme", (theme) => setPreference(root.style, "colorScheme", theme ?? ""));
}

function setPreference(holder, property, value) {
  holder[property] = value;
  showPreferences();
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

// A switch sets its preference itself, so that it works where storage is forbidden.
function startPreferences() {
  const root = document.documentElement;
  byId("language")?.addEventListener("click", () => {
    setPreference(root, "lang", root.lang === "ja" ? "en" : "ja");
    remember("language", root.lang);
  });
  byId("theme")?.addEventListener("click", () => {
    setPreference(root.style, "colorScheme", isDark() ? "light" : "dark");
    remember("theme", root.style.colorScheme);
  });
  showPreferences();
}
