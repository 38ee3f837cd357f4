// Fits the player to its window: the size of the text, the arrangement, and the scale of the mazes.

// These are in CSS pixels.
const MAX_PHONE_WIDTH = 540;
const PHONE_TEXT_SIZE = 13;
const MIN_TEXT_SIZE = 14;
const ZOOMED_CELL = 20;
const MIN_ZOOMED_CELL = 12;
const MAX_TINY_CELL = 9;
const MAX_ZOOMED_SIDE = 2400;
// These are in ems. The text grows when the window is larger than WINDOW_WIDTH by WINDOW_HEIGHT.
const WINDOW_WIDTH = 70;
const WINDOW_HEIGHT = 38;
const MIN_PANEL_WIDTH = 13;
const LARGE_ENOUGH_CELL = 1.7;

// A list goes below its maze only if that makes the maze this many times larger.
const MIN_GAIN_FROM_LIST_BELOW = 1.2;
// Zoom is offered only if it makes the maze this many times larger.
const MIN_GAIN_FROM_ZOOM = 1.3;
// On a phone, a maze begins zoomed if it has tiny cells and covers less than this of the screen.
const MIN_SHARE_OF_PHONE = 0.3;

// Tries each arrangement, and keeps the one that gives the mazes the most space. `space` is the
// width and the height for the whole card. All the boards have the size of `board`.
function arrange(card, board, space, maxScale) {
  const isPhone = space.width < MAX_PHONE_WIDTH;
  const fittingText = Math.min(space.width / WINDOW_WIDTH, space.height / WINDOW_HEIGHT);
  const textSize = Math.max(MIN_TEXT_SIZE, fittingText);
  const frames = [...card.querySelectorAll(".rm-frame")];
  card.classList.toggle("rm-phone", isPhone);
  card.classList.add("rm-measuring");
  card.style.fontSize = px(isPhone ? PHONE_TEXT_SIZE : textSize);
  card.style.height = px(space.height);
  card.style.setProperty("--min-rows-below", frames.length > 1 ? 2 : 4);

  function apply({ columns, isBelow }) {
    card.classList.toggle("rm-list-below", isBelow);
    card.style.setProperty("--columns", columns);
  }

  function measure(columns, isBelow) {
    apply({ columns, isBelow });
    const width = Math.min(...frames.map((frame) => frame.clientWidth));
    const height = Math.min(...frames.map((frame) => frame.clientHeight)) - 1; // it was rounded
    const scale = Math.min(width / board.width, height / board.height, maxScale);
    let score = scale;
    if (isBelow) {
      // The list stays beside the maze unless that makes the cells small.
      const largeEnoughScale = (LARGE_ENOUGH_CELL * textSize) / board.cell;
      score = Math.min(scale / MIN_GAIN_FROM_LIST_BELOW, largeEnoughScale);
    }
    // Empty places in the grid of panels lower the score.
    const rows = Math.ceil(frames.length / columns);
    score *= frames.length / columns / rows;
    // Overflowing the window is much worse, so this fraction is raised to a power.
    const visibleFraction = card.clientHeight / card.scrollHeight;
    score *= visibleFraction ** 4;
    return { columns, isBelow, width, height, scale, score };
  }

  const maxColumns = Math.min(frames.length, space.width / textSize / MIN_PANEL_WIDTH);
  let best = null;
  for (let columns = 1; columns <= Math.max(maxColumns, 1); columns++) {
    for (const isBelow of [false, true]) {
      const tried = measure(columns, isBelow);
      if (!best || tried.score > best.score) best = tried;
    }
  }
  apply(best);
  card.classList.remove("rm-measuring");
  card.style.height = "";

  const zoomScale = zoomedScale(board, best);
  const canZoom = zoomScale > MIN_GAIN_FROM_ZOOM * best.scale;
  const share = (best.scale ** 2 * board.width * board.height) / (space.width * space.height);
  const isTiny = best.scale * board.cell <= MAX_TINY_CELL && share < MIN_SHARE_OF_PHONE;
  const beginsZoomed = canZoom && isPhone && frames.length === 1 && isTiny;
  return { ...best, zoomScale, canZoom, beginsZoomed };
}

// A scale with legible cells. If possible, the maze then needs to scroll in one direction only.
function zoomedScale(board, frame) {
  // At this scale, the maze fits the frame exactly in one direction, and scrolls in the other.
  const coveringScale = Math.max(frame.width / board.width, frame.height / board.height);
  let scale = ZOOMED_CELL / board.cell;
  if (coveringScale * board.cell >= MIN_ZOOMED_CELL) scale = Math.min(scale, coveringScale);
  return Math.min(scale, MAX_ZOOMED_SIDE / Math.max(board.width, board.height));
}

// The scale of the mazes and the size of their frames. The lists get the height that is left.
function applyZoom(card, board, layout, isZoomed) {
  const scale = isZoomed ? layout.zoomScale : layout.scale;
  const width = Math.min(board.width * scale, layout.width);
  const height = Math.min(board.height * scale, layout.height);
  card.classList.toggle("rm-zoomed", isZoomed);
  const freeHeight = layout.isBelow ? layout.height - height : layout.height;
  card.style.setProperty("--free-height", px(freeHeight));
  return { scale, width, height };
}
