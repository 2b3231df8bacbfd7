// The map itself: a disc for each paper, over the lines between them. Lengths are in rem, as in styles/map.css.

// Below this width there is no room for titles, and a paper is its disc alone.
const TITLES_FROM_WIDTH = 27;
const TITLED = { box: { width: 6.6, height: 5.3 }, labelHeight: 2.45, radii: [0.8, 1.3] };
const BARE = { box: { width: 2.6, height: 2.6 }, labelHeight: 0, radii: [0.8, 1.1] };
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return fill(made, ...children);
}

// Draws in `canvas`, and gives a function that marks the chosen paper. `choose` hears the reader's choice.
function drawMap({ papers, alike }, scales, choose, canvas) {
  const options = papers.map((paper, place) => mapOption(paper, place === 0, scales, choose));
  const lines = svgElement("svg", { "aria-hidden": true });
  const attributes = { role: "listbox", "aria-labelledby": "map-help", "aria-describedby": "map-keys" };
  const map = element("div", { class: "paper-map", ...attributes, onkeydown: answerKey }, lines, options);
  let form, discs, chosen, drawnWidth;

  function arrange() {
    const width = map.clientWidth / parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    form = width < TITLES_FROM_WIDTH ? BARE : TITLED;
    const { points, height } = placeBoxes(alike, form.box, width);
    const [least, most] = form.radii;
    discs = points.map(({ x, y }, place) => {
      const radius = least + (most - least) * scales.size(papers[place]);
      const disc = { x, y: y - form.labelHeight / 2, radius };
      for (const [name, length] of Object.entries(disc)) options[place].style.setProperty(`--${name}`, `${length}rem`);
      return disc;
    });
    map.classList.toggle("titled", form === TITLED);
    map.style.height = `${height}rem`;
    lines.setAttribute("viewBox", `0 0 ${width} ${height}`);
    mark(chosen);
  }

  function mark(paper) {
    chosen = paper;
    options.forEach((option, place) => {
      option.setAttribute("aria-selected", papers[place] === chosen);
      option.tabIndex = papers[place] === chosen ? 0 : -1;
    });
    if (discs) fill(lines, mapLines(papers, discs, chosen, form.labelHeight));
  }

  function answerKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const from = papers.indexOf(chosen);
    if (event.key === "Enter" && from > 0) location.assign(siteAddress(chosen.address));
    else if (event.key === "Home") options[0].focus();
    else if (event.key === " ") options.at((from + (event.shiftKey ? -1 : 1)) % options.length).focus();
    else if (event.key in ARROW_KEYS) options[nextToward(discs, from, ARROW_KEYS[event.key])].focus();
    else return;
    event.preventDefault();
  }

  // The observed strip has no height, so a new height of the map does not call the observer again.
  const strip = element("div", {});
  fill(canvas, strip, map, element("p", { id: "map-keys", class: "help" }, say("map_keys")));
  arrange();
  new ResizeObserver(arrange).observe(strip);
  return mark;
}

function mapOption(paper, isCentre, scales, choose) {
  const classes = [isCentre && "centre", scales.hasUndated && !paper.year && "undated"];
  const { text, lang } = shownTitle(paper);
  const label = isCentre ? say("map_this_paper") : labelLines(text);
  const option = element(
    "div",
    { role: "option", class: classes.filter(Boolean).join(" "), title: text, onfocus: () => choose(paper) },
    element("span", { class: "disc", "aria-hidden": true }, paper.year && String(paper.year)),
    element("span", { class: "label", "aria-hidden": true, lang }, label),
    element("span", { class: "unseen" }, isCentre && [say("map_this_paper"), " "], mapTitle(paper), mapFacts(paper)),
  );
  // A tap does not move the focus in every browser.
  option.addEventListener("click", () => choose(paper));
  option.style.setProperty("--shade", scales.shade(paper));
  return option;
}

// The nearest disc in a direction, where a step aside counts double. It stays if there is none.
function nextToward(discs, from, [across, down]) {
  const costs = discs.map((disc) => {
    const [x, y] = [disc.x - discs[from].x, disc.y - discs[from].y];
    const ahead = x * across + y * down;
    return ahead > discs[from].radius ? ahead + 2 * Math.abs(x * down - y * across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}

// The chosen paper's citations come last, so that they lie on top.
function mapLines(papers, discs, chosen, labelHeight) {
  const discOf = (paper) => discs[papers.indexOf(paper)];
  const ties = papers.filter((paper) => paper.mostAlike).map((paper) => [paper, paper.mostAlike].map(discOf));
  const citations = papers.flatMap((paper) => paper.references.map((cited) => [paper, cited]));
  const arrow = (pair) =>
    svgElement("path", {
      class: pair.includes(chosen) ? "citation chosen" : "citation",
      d: arrowBetween(...pair.map(discOf), labelHeight),
    });
  return [
    svgElement("path", { class: "tie", d: ties.map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join("") }),
    citations.sort((one, other) => one.includes(chosen) - other.includes(chosen)).map(arrow),
  ];
}

// An arrow from below stops short of the label, which would hide its head.
function arrowBetween(from, to, labelHeight) {
  const length = distanceBetween(from, to);
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const pastLabel = Math.min((to.radius + labelHeight) / -y, LABEL_WIDTH / 2 / Math.abs(x));
  const stop = labelHeight && y < -0.5 ? pastLabel : to.radius + 0.1;
  const before = (back, aside = 0) => `${to.x - x * (stop + back) - y * aside} ${to.y - y * (stop + back) + x * aside}`;
  return `M${from.x} ${from.y}L${before(0.35)}M${before(0)}L${before(0.35, 0.14)}L${before(0.35, -0.14)}Z`;
}
