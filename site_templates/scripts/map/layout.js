// Places boxes so that those alike are close, by lowering the stress of a Sammon mapping (Sammon, 1969).
// They begin in separate cells and take no step that would overlap, so they never do. There is no chance and
// no function that browsers may round differently, so the same papers and width give the same map.

const CELLS_FOR_A_BOX = 1.3;
const WEIGHT_OF_A_TIE = 5;
// In widths of a box.
const LONGEST_TIE = 1.5;
const FIRST_THRESHOLD = 7.5;
const SWAPS = 20000;
const NUDGES = [1, 1, 1, 0.5, 0.5, 0.5, 0.25, 0.25, 0.1, 0.1];
const DIRECTIONS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));

const distanceBetween = (one, other) => Math.sqrt((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y));

// Gives each box's centre, and the height that they take. `alike` is a square table of likenesses,
// with Infinity on its diagonal.
function placeBoxes(alike, box, width) {
  const cells = cellsFor(alike.length, box, width);
  const wanted = wantedDistances(alike, cells);
  const mostAlike = alike.map((row, paper) => row.indexOf(Math.max(...row.toSpliced(paper, 1))));
  // Close pairs weigh most, and above all a paper and its most alike: a reader looks at what lies beside it.
  function stressAt(paper, point) {
    let stress = 0;
    for (let other = 0; other < alike.length; other++) {
      if (other === paper) continue;
      const distance = distanceBetween(point, cells[other]);
      const isTie = mostAlike[paper] === other || mostAlike[other] === paper;
      const target = isTie ? Math.min(wanted[paper][other], LONGEST_TIE * box.width) : wanted[paper][other];
      stress += ((isTie ? WEIGHT_OF_A_TIE : 1) * (distance - target) * (distance - target)) / target;
    }
    return stress / box.width;
  }
  const lowest = Math.max(...cells.map((cell) => cell.y));
  const isInside = ({ x, y }) => Math.abs(2 * x - width) <= width - box.width && y >= 0 && y <= lowest;
  swapCells(cells, alike.length, stressAt);
  cells.length = alike.length;
  nudge(cells, box, isInside, stressAt);

  const extent = (axis) => [Math.min, Math.max].map((end) => end(...cells.map((cell) => cell[axis])));
  const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
  const points = cells.map(({ x, y }) => ({ x: x + (width - left - right) / 2, y: y - top + box.height / 2 }));
  return { points, height: bottom - top + box.height };
}

// In rows laid like bricks, those nearest the middle first.
function cellsFor(count, box, width) {
  const wanted = count * CELLS_FOR_A_BOX;
  const columns = Math.max(1, Math.min(Math.floor(width / box.width), Math.ceil(Math.sqrt(wanted)) + 1));
  const across = Math.min(width / columns, 1.3 * box.width);
  const cells = [];
  for (let row = 0; cells.length < wanted; row++) {
    const inRow = Math.max(1, columns - (row % 2));
    for (let column = 0; column < inRow; column++)
      cells.push({ x: width / 2 + (column - (inRow - 1) / 2) * across, y: row * 1.05 * box.height });
  }
  const middle = { x: width / 2, y: cells.at(-1).y / 2 };
  return cells.sort((one, other) => distanceBetween(one, middle) - distanceBetween(other, middle));
}

// Likenesses have no unit, so only their order counts: the nth most alike pair wants the nth shortest
// of the distances that the cells offer.
function wantedDistances(alike, cells) {
  const pairsOf = (items) => items.flatMap((_, one) => items.slice(0, one).map((_, other) => [one, other]));
  const offered = pairsOf(cells).map(([one, other]) => distanceBetween(cells[one], cells[other]));
  offered.sort((one, other) => one - other);
  const pairs = pairsOf(alike).sort(([a, b], [c, d]) => alike[c][d] - alike[a][b]);
  const wanted = alike.map(() => []);
  pairs.forEach(([one, other], rank) => {
    wanted[one][other] = wanted[other][one] = offered[Math.floor((rank / pairs.length) * offered.length)];
  });
  return wanted;
}

// Threshold accepting (Dueck and Scheuer, 1990): early swaps may add a little stress, to leave a poor start.
// The first `count` cells hold the papers, and the rest are empty.
function swapCells(cells, count, stressAt) {
  let state = 1;
  const draw = (below) => (state = (state * 48271) % 2147483647) % below;
  for (let step = 0; step < SWAPS; step++) {
    const [one, other] = [draw(count), draw(cells.length)];
    const swap = () => ([cells[one], cells[other]] = [cells[other], cells[one]]);
    const stress = () => stressAt(one, cells[one]) + (other < count ? stressAt(other, cells[other]) : 0);
    const before = stress();
    swap();
    if (stress() - before > FIRST_THRESHOLD * (1 - step / SWAPS) - 0.5) swap();
  }
}

function nudge(points, box, isInside, stressAt) {
  const areApart = (one, other) => Math.abs(one.x - other.x) >= box.width || Math.abs(one.y - other.y) >= box.height;
  const isFree = (paper, point) =>
    isInside(point) && points.every((other, place) => place === paper || areApart(point, other));
  for (const share of NUDGES)
    for (const paper of points.keys())
      for (const { x, y } of DIRECTIONS) {
        const [from, step] = [points[paper], (share * box.height) / 4];
        const to = { x: from.x + x * step, y: from.y + y * step };
        if (isFree(paper, to) && stressAt(paper, to) < stressAt(paper, from)) points[paper] = to;
      }
}
