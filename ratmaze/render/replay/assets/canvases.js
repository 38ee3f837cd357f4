// The layers of a board that may have too many parts for SVG: marks, changing walls and numbers.
// A board's sizes are in the pixels of its SVG. Multiplying by `scale` gives CSS pixels.

const MAX_CANVAS_SIDE = 4096;
const MAX_SQUARES_PER_SIDE = 2000;
// These are in CSS pixels.
const MIN_LABEL_SIZE = 6;
const READABLE_LABEL_SIZE = 9;
// These are fractions of a cell.
const DEFAULT_LABEL_SIZE = 0.36;
const MAX_LABEL_SIZE = 0.75;
const MAX_LABEL_WIDTH = 0.9;
// From the centre to the edge at which a label is aligned, in cells.
const LABEL_EDGE_IN_CELL = 0.45;
const LABEL_EDGE_IN_ROOM = 0.78;
// These are fractions of the font size.
const DIGIT_WIDTH = 0.6;
const DIGIT_HEIGHT = 0.76;

// A fill is [colour, opacity]. The browser parses the colour, which may be any CSS name.
function pixelOf([color, opacity]) {
  const context = element("canvas", { width: 1, height: 1 }).getContext("2d");
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const rgba = context.getImageData(0, 0, 1, 1).data;
  rgba[3] = 255 * opacity;
  return new Uint32Array(rgba.buffer)[0];
}

// From each mark to its pixel. A mark with no fill is transparent.
function paletteOf(fills) {
  const palette = new Uint32Array(256);
  for (const [mark, fill] of Object.entries(fills)) palette[mark] = pixelOf(fill);
  return palette;
}

// One pixel for each cell, or for each room between thin walls. The browser enlarges them.
function paintMarks(canvas, board, marks, palette) {
  const first = board.thin ? 1 : 0;
  const span = board.thin ? 2 : 1;
  const across = (board.cols - first) / span;
  const down = (board.rows - first) / span;
  canvas.width = Math.min(across, MAX_SQUARES_PER_SIDE);
  canvas.height = Math.min(down, MAX_SQUARES_PER_SIDE);
  const { width, height } = canvas;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; y++) {
    const rowStart = cellAt(board, first + span * Math.floor((y * down) / height), first);
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = palette[marks[rowStart + span * Math.floor((x * across) / width)]];
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Clears a canvas that covers the whole board, and gives it the resolution of the screen.
// `toPixels` turns a row or a column into the place of its centre on the canvas.
function clearCanvas(canvas, board, scale) {
  const longestSide = Math.max(board.width, board.height);
  const zoom = Math.min(scale * devicePixelRatio, MAX_CANVAS_SIDE / longestSide);
  canvas.width = Math.round(board.width * zoom);
  canvas.height = Math.round(board.height * zoom);
  const toPixels = (rowOrCol) => (board.margin + (rowOrCol + 0.5) * board.cell) * zoom;
  return { context: canvas.getContext("2d"), toPixels, cellSize: board.cell * zoom };
}

// Draws each run of walls, across or down, as one rectangle. They lie on the even rows and columns.
function paintThinWalls(canvas, board, scale, marks) {
  const { context, toPixels, cellSize } = clearCanvas(canvas, board, scale);
  // Whole pixels keep the walls sharp, and equally thick.
  const thickness = Math.max(Math.round((cellSize * board.wallWidth) / board.cell), 1);
  const edgeOf = (rowOrCol) => Math.round(toPixels(rowOrCol) - thickness / 2);
  const isWall = (row, col) => marks[cellAt(board, row, col)] === board.marks.wall;
  function fill(firstRow, firstCol, lastRow, lastCol) {
    const [left, top, right, bottom] = [firstCol, firstRow, lastCol, lastRow].map(edgeOf);
    context.fillRect(left, top, right - left + thickness, bottom - top + thickness);
  }
  context.fillStyle = board.colors.wall;
  for (let row = 0; row < board.rows; row += 2) {
    for (const [first, last] of runsOf(board.cols, (col) => isWall(row, col))) {
      fill(row, first, row, last);
    }
  }
  for (let col = 0; col < board.cols; col += 2) {
    for (const [first, last] of runsOf(board.rows, (row) => isWall(row, col))) {
      fill(first, col, last, col);
    }
  }
}

// The first and the last index of each run of indexes that pass the test.
function* runsOf(length, test) {
  for (let index = 0; index < length; index++) {
    if (!test(index)) continue;
    const first = index;
    while (index + 1 < length && test(index + 1)) index++;
    yield [first, index];
  }
}

// The size of labels as a fraction of a square of `side` CSS pixels; 0 if they would be illegible.
// In a small square they take a larger fraction.
function labelSize(side, longestText) {
  const wanted = Math.min(Math.max(DEFAULT_LABEL_SIZE, READABLE_LABEL_SIZE / side), MAX_LABEL_SIZE);
  const size = Math.min(wanted, MAX_LABEL_WIDTH / DIGIT_WIDTH / longestText);
  return size * side >= MIN_LABEL_SIZE ? size : 0;
}

// Writes each cell's cost at its top left, and its number of visits at its bottom right.
// Both are maps from a cell to a text.
function paintLabels(canvas, board, scale, costs, visits) {
  const { context, toPixels, cellSize } = clearCanvas(canvas, board, scale);
  // `span` is the side of a square in cells. `corner` is -1 for top left, and 1 for bottom right.
  function write(labels, span, corner) {
    let longest = 1;
    for (const text of labels.values()) longest = Math.max(longest, String(text).length);
    const size = span * labelSize(span * board.cell * scale, longest);
    if (!size) return;
    context.font = `${size * cellSize}px sans-serif`;
    context.textAlign = corner < 0 ? "left" : "right";
    const edge = corner * (span > 1 ? LABEL_EDGE_IN_ROOM : LABEL_EDGE_IN_CELL);
    const baseline = corner < 0 ? edge + DIGIT_HEIGHT * size : edge;
    for (const [cell, text] of labels) {
      const row = rowOf(board, cell);
      const col = colOf(board, cell);
      const isShown = span === 1 || (row % 2 && col % 2);
      if (isShown) context.fillText(text, toPixels(col + edge), toPixels(row + baseline));
    }
  }
  context.fillStyle = board.colors.wall;
  write(costs, 1, -1);
  write(visits, board.thin ? 2 : 1, 1);
}
