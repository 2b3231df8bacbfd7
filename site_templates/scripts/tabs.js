// Shows a paper's lists one at a time. Without scripts they follow one another.

function startTabs(container) {
  const panels = [...container.children];
  const tabs = panels.map(makeTab);

  function makeTab(panel) {
    const name = panel.dataset.list;
    panel.id = `list-${name}`;
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", `tab-${name}`);
    return element(
      "button",
      { id: `tab-${name}`, role: "tab", "aria-controls": panel.id, onclick: () => choose(panel) },
      element("span", {}, [...panel.querySelector("h3").cloneNode(true).childNodes]),
      element("small", {}, String(panel.querySelectorAll("li").length)),
    );
  }

  function show(chosen) {
    panels.forEach((panel, place) => {
      panel.hidden = panel !== chosen;
      tabs[place].setAttribute("aria-selected", !panel.hidden);
      tabs[place].tabIndex = panel.hidden ? -1 : 0;
    });
  }

  // The address keeps the choice, so that Back returns to the same list.
  function choose(panel) {
    show(panel);
    history.replaceState(null, "", `#${panel.id}`);
  }

  function onkeydown(event) {
    const here = tabs.indexOf(event.target);
    const moves = {
      ArrowLeft: here - 1,
      ArrowUp: here - 1,
      ArrowRight: here + 1,
      ArrowDown: here + 1,
      Home: 0,
      End: -1,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const tab = tabs.at(moves[event.key] % tabs.length);
    tab.focus();
    tab.click();
  }

  const filled = panels.filter((panel) => panel.querySelector("li"));
  const asked = panels.find((panel) => location.hash === `#${panel.id}`);
  show(asked ?? filled.find((panel) => panel.dataset.list === "similar") ?? filled[0] ?? panels[0]);
  container.prepend(element("div", { role: "tablist", "aria-labelledby": "next", onkeydown }, tabs));
}
