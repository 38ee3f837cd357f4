// Small functions that the rest of the player shares.
//
// A cell is a number, as in the library: rows follow one another, and a frame of wall one cell
// thick goes around them. So 0 is never a cell of the maze, and stands for "none".

const rowOf = (board, cell) => Math.floor(cell / (board.cols + 2)) - 1;
const colOf = (board, cell) => (cell % (board.cols + 2)) - 1;
const cellAt = (board, row, col) => (row + 1) * (board.cols + 2) + col + 1;
const cellCount = (board) => (board.rows + 2) * (board.cols + 2);
const positionText = (board, cell) => `(${rowOf(board, cell)}, ${colOf(board, cell)})`;

const numberText = (number) => number.toLocaleString("en");
const px = (length) => `${length}px`;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const setSize = (node, width, height) =>
  Object.assign(node.style, { width: px(width), height: px(height) });

// Returns a function that finds a part of `root` by its class, without the prefix "rm-".
const partsOf = (root) => (name) => root.querySelector(`.rm-${name}`);
