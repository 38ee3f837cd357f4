// The picture of one maze, drawn at any moment. This mirrors board.py.

// These are in CSS pixels.
const MIN_RAT_SIZE = 14;
const MIN_UNIT_SIZE = 4;
const MIN_NUMBERED_UNIT_SIZE = 11;
const MIN_NUMBER_SIZE = 7;
const MIN_LINE_WIDTH = 1.2;
const MIN_DOT_RADIUS = 1.5;
const MIN_TERRAIN_DOT_SPACING = 4;
const MIN_CELL_WITH_CENTRED_DOTS = 20; // in a smaller one, dots move aside for the cell's cost
// The arrow of a portal, as in portals.py. Lengths are in cells.
const ARROW = { dashPeriod: 0.5, dashLength: 0.22, maxDashes: 40, tipGap: 0.4 };
const ARROWHEAD = { length: 0.3, halfWidth: 0.22 };

// SVG paths of the rat: from the front, and from above and facing right, if it has a heading.
const RAT_FACE = `
  M-.8 .1a.8 .8 0 0 0 1.6 0a.8 .8 0 0 0-1.6 0M-1.02-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0
  M.18-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0`;
const RAT_FROM_ABOVE = `
  M1.3 0L-.1-.7a.72 .72 0 1 0 0 1.4zM-.75-.68a.36 .36 0 0 0 .72 0a.36 .36 0 0 0-.72 0
  M-.75 .68a.36 .36 0 0 0 .72 0a.36 .36 0 0 0-.72 0`;
const RAT_MARKUP = `
  <svg viewBox="-1 -1 2 2" stroke-width="0.25" paint-order="stroke"><path/></svg>`;

function boardMarkup(board) {
  const { layers, cell } = board;
  // In these layers the unit is a cell, and a cell's centre has integer coordinates.
  const origin = -(board.margin / cell + 0.5);
  const viewBox = `${origin} ${origin} ${board.width / cell} ${board.height / cell}`;
  const movingLayer = (paths) => `
    <svg class="rm-moving" viewBox="${viewBox}" fill="${board.colors.path}" stroke-linecap="round"
      stroke-linejoin="round">${paths}</svg>`;
  const line = (name) => `<path class="rm-${name}" fill="none" stroke="${board.colors.path}"/>`;
  // Fog hides the rule markers. Without fog they go on top, as a portal's line crosses walls.
  return `
    ${layers.floor}${layers.costs}<canvas class="rm-visited rm-squares"></canvas>
    ${board.hasFog ? layers.ruleMarkers : ""}<canvas class="rm-cover rm-squares"></canvas>
    ${layers.walls}<canvas class="rm-walls"></canvas>
    ${movingLayer(`${line("line")}<path class="rm-line-starts"/>`)}
    ${board.hasFog ? "" : layers.ruleMarkers}<div class="rm-ends">${layers.ends}</div>
    ${movingLayer(`${line("arrows")}<path class="rm-dots"/>`)}
    <canvas class="rm-labels"></canvas><div class="rm-failed"></div>
    <div class="rm-sprites"></div><div class="rm-ring" hidden></div>`;
}

// The next functions return SVG path data, for the `d` attribute.

const pointOf = (board, cell) => `${colOf(board, cell)} ${rowOf(board, cell)}`;

// Discs are filled circles, since some renderers do not paint a stroke that has no length.
function discs(board, cells, radius, shift = 0) {
  const half = (across) => `a${radius} ${radius} 0 0 0 ${across} 0`;
  const circle = `m${shift - radius} ${shift}${half(2 * radius)}${half(-2 * radius)}`;
  return cells.map((cell) => `M${pointOf(board, cell)}${circle}`).join("");
}

// A move over an edge that wraps is drawn as two halves, each of which runs to its edge.
function wrappedMove(board, from, to) {
  // Where a coordinate changes by more than 1, the move went one step the other way, over the edge.
  const stepOf = (change) => (Math.abs(change) > 1 ? -Math.sign(change) : change);
  const x = stepOf(colOf(board, to) - colOf(board, from)) / 2;
  const y = stepOf(rowOf(board, to) - rowOf(board, from)) / 2;
  return `l${x} ${y}M${pointOf(board, to)}m${-x} ${-y}L${pointOf(board, to)}`;
}

// A dashed arrow from the centre of one cell to the edge of another. This mirrors portals.py.
function dashedArrow(board, from, to) {
  const col = colOf(board, from);
  const row = rowOf(board, from);
  const distance = Math.hypot(colOf(board, to) - col, rowOf(board, to) - row);
  const right = (colOf(board, to) - col) / distance;
  const down = (rowOf(board, to) - row) / distance;
  const point = (along, aside = 0) =>
    `${col + right * along - down * aside} ${row + down * along + right * aside}`;
  const length = distance - ARROW.tipGap;
  const count = Math.min(Math.ceil(length / ARROW.dashPeriod), ARROW.maxDashes);
  const period = length / count;
  const dashLength = (period * ARROW.dashLength) / ARROW.dashPeriod;
  const headCorner = (side) => point(length - ARROWHEAD.length, side * ARROWHEAD.halfWidth);
  let data = `M${headCorner(1)}L${point(length)}L${headCorner(-1)}`;
  for (let dash = 1; dash <= count; dash++) {
    data += `M${point(dash * period - dashLength)}L${point(dash * period)}`;
  }
  return data;
}

// The line of a path, the arrows of the portals that it takes, and the cells where the line begins.
function pathShapes(board, path, portals) {
  const shapes = { line: "", arrows: "", lineStarts: [] };
  path.forEach((cell, index) => {
    const previous = path[index - 1];
    const isPortalExit = index > 0 && portals.get(previous) === cell;
    const goesStraightOn = path[index + 1] - cell === cell - previous && !portals.has(cell);
    if (isPortalExit) shapes.arrows += dashedArrow(board, previous, cell);
    if (index === 0 || isPortalExit) {
      shapes.line += `M${pointOf(board, cell)}`;
      shapes.lineStarts.push(cell);
    } else if (!board.steps.includes(cell - previous)) {
      shapes.line += wrappedMove(board, previous, cell);
    } else if (!goesStraightOn) {
      shapes.line += `L${pointOf(board, cell)}`;
    }
  });
  return shapes;
}

class BoardView {
  // `frame` is the element through which the maze is seen. It scrolls when the maze is zoomed.
  constructor(frame, board, timeline) {
    this.frame = frame;
    this.board = board;
    this.timeline = timeline;
    this.root = partsOf(frame)("maze");
    this.root.innerHTML = boardMarkup(board);
    this.root.setAttribute("aria-label", `A maze of ${board.rows} by ${board.cols} cells`);
    this.part = partsOf(this.root);
    this.portals = new Map(board.portals);
    this.visitPalette = paletteOf(board.visitFills);
    this.coverPalette = paletteOf(board.coverFills);
    const costs = board.costLabels.split(",").map((text, cell) => [cell, text]);
    this.costs = costs.filter(([, text]) => text);
    this.part("visited").classList.toggle("rm-dotted", board.isTerrain);
    // The cover draws the fog, and thick walls that change. Thin walls have their own canvas.
    this.part("cover").hidden = !board.wallsChange;
    this.part("walls").hidden = !(board.wallsChange && board.thin);
  }

  resize({ scale, width, height }) {
    const { board, part } = this;
    this.scale = scale;
    this.labelsAreCurrent = false;
    const cellSize = board.cell * scale;
    setSize(this.frame, width, height);
    setSize(this.root, board.width * scale, board.height * scale);
    this.root.classList.toggle("rm-unnumbered", board.numberSize * scale < MIN_NUMBER_SIZE);
    // Converts one of the board's sizes to cells, after raising it to a minimum on the screen.
    const inCells = (size, minPixels) => Math.max(size * scale, minPixels) / cellSize;
    this.lineWidth = inCells(board.pathWidth, MIN_LINE_WIDTH);
    part("line").style.strokeWidth = this.lineWidth;
    part("arrows").style.strokeWidth = inCells(board.arrowWidth, MIN_LINE_WIDTH);

    const hasCostLabels = this.costs.length > 0 && labelSize(cellSize, 1) > 0;
    this.dotShift = hasCostLabels && cellSize < MIN_CELL_WITH_CENTRED_DOTS ? 0.24 : 0;
    this.dotRadius = inCells(board.dotRadius, MIN_DOT_RADIUS);
    const squareSize = board.thin ? 2 * cellSize : cellSize;
    const spacing = Math.max(squareSize, MIN_TERRAIN_DOT_SPACING);
    this.root.style.setProperty("--dot-spacing", px(spacing));
    this.root.style.setProperty("--dot-radius", px(board.terrainDotRadius * spacing));
    this.root.style.setProperty("--dot-centre", px(spacing / 2 + this.dotShift * cellSize));

    // Rooms between thin walls begin at the middle of the outer wall.
    const inset = board.margin * scale + (board.thin ? cellSize / 2 : 0);
    for (const squares of this.root.querySelectorAll(".rm-squares")) {
      squares.style.inset = px(inset);
      setSize(squares, board.width * scale - 2 * inset, board.height * scale - 2 * inset);
    }
  }

  show(moment, time) {
    const { board, part, timeline } = this;
    paintMarks(part("visited"), board, moment.marks, this.visitPalette);
    if (board.wallsChange) {
      paintMarks(part("cover"), board, moment.marks, this.coverPalette);
      if (board.thin) paintThinWalls(part("walls"), board, this.scale, moment.marks);
    }
    this.showLabels(moment);
    part("ends").hidden = time < timeline.endsShownFrom;

    const { line, arrows, lineStarts } = pathShapes(board, moment.path, this.portals);
    part("line").setAttribute("d", line);
    part("line-starts").setAttribute("d", discs(board, lineStarts, this.lineWidth / 2));
    part("arrows").setAttribute("d", arrows);
    const dotted = timeline.frontier.isPath ? [] : moment.waiting;
    part("dots").setAttribute("d", discs(board, dotted, this.dotRadius, this.dotShift));

    this.showSprites(moment.sprites);
    this.place(part("failed"), moment.failedCell, 1.3 * this.ratSize());
    this.showRing(0);
    this.follow(moment.sprites[0]?.cell);
  }

  showLabels({ marks, visits }) {
    if (this.labelsAreCurrent) return;
    const { board } = this;
    const costs = new Map(this.costs.filter(([cell]) => marks[cell] !== board.marks.fog));
    this.part("labels").hidden = !costs.size && !visits.size;
    if (costs.size || visits.size) {
      paintLabels(this.part("labels"), board, this.scale, costs, visits);
    }
    this.labelsAreCurrent = Boolean(this.timeline.search); // the labels of a search never change
  }

  showSprites(sprites) {
    const nodes = sprites.map((sprite, index) =>
      this.board.unitColors ? this.unit(sprite, index) : this.rat(sprite),
    );
    this.part("sprites").replaceChildren(...nodes);
  }

  rat({ cell, heading }) {
    const node = element("div", { className: "rm-rat", innerHTML: RAT_MARKUP });
    const { rat, floor } = this.board.colors;
    Object.assign(node.style, { fill: rat, stroke: floor });
    node.querySelector("path").setAttribute("d", heading === null ? RAT_FACE : RAT_FROM_ABOVE);
    // Headings count clockwise from the right, in eighths of a turn.
    node.querySelector("svg").style.rotate = `${45 * (heading ?? 0)}deg`;
    this.place(node, cell, this.ratSize());
    return node;
  }

  unit({ cell }, index) {
    const { unitColors, cell: cellSize, thin } = this.board;
    const size = Math.max((thin ? 1.3 : 0.92) * cellSize * this.scale, MIN_UNIT_SIZE);
    const node = element("div", { className: "rm-unit", title: `Unit ${index}` });
    if (size >= MIN_NUMBERED_UNIT_SIZE) node.textContent = index;
    node.style.background = unitColors[index % unitColors.length];
    node.style.fontSize = px((index < 100 ? 0.62 : 0.46) * size);
    this.place(node, cell, size);
    return node;
  }

  // Draws a ring around a cell, or removes it if the cell is 0.
  showRing(cell) {
    this.place(this.part("ring"), cell, 1.5 * this.ratSize());
    this.follow(cell);
  }

  ratSize() {
    return Math.max(2 * this.board.radius * this.scale, MIN_RAT_SIZE);
  }

  centreOf(cell) {
    const { board } = this;
    const toPixels = (rowOrCol) => (board.margin + (rowOrCol + 0.5) * board.cell) * this.scale;
    return { x: toPixels(colOf(board, cell)), y: toPixels(rowOf(board, cell)) };
  }

  place(node, cell, size) {
    node.hidden = !cell;
    if (!cell) return;
    const { x, y } = this.centreOf(cell);
    Object.assign(node.style, { left: px(x), top: px(y) });
    setSize(node, size, size);
  }

  // In a zoomed maze, scrolls just enough to keep a cell away from the edges of the frame.
  follow(cell) {
    const { frame } = this;
    if (!cell || !frame.closest(".rm-zoomed")) return;
    const { x, y } = this.centreOf(cell);
    const scrolled = (now, target, size) =>
      Math.min(Math.max(now, target - 0.75 * size), target - 0.25 * size);
    frame.scrollLeft = scrolled(frame.scrollLeft, x, frame.clientWidth);
    frame.scrollTop = scrolled(frame.scrollTop, y, frame.clientHeight);
  }
}
