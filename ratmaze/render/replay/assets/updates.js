// The moments of a walk, a crowd or a carving, from its updates.
// This mirrors update_timeline.py.

// The items of a flat list, in groups of `size`.
function* groupsOf(size, flat) {
  for (let index = 0; index < flat.length; index += size) yield flat.slice(index, index + size);
}

class UpdateState {
  constructor(board, timeline) {
    this.board = board;
    this.updates = timeline.updates;
    this.isPath = timeline.frontier.isPath;
    this.end = timeline.end;
    this.firstMarks = new Uint8Array(cellCount(board));
    this.firstMarks.set(Uint8Array.from(this.updates.firstMarks, Number));
    this.reset();
  }

  reset() {
    this.time = -1; // there is an update for time 0 too
    this.marks = this.firstMarks.slice();
    this.visits = new Map();
    this.frontier = new Set();
  }

  advance(time) {
    while (this.time < time) {
      const [, , changes, popped, pushed] = this.updates.byTime[++this.time];
      for (const [cell, mark, visits] of groupsOf(3, changes)) {
        this.marks[cell] = mark;
        if (visits) this.visits.set(cell, visits);
      }
      for (const cell of popped) this.frontier.delete(cell);
      for (const cell of pushed) this.frontier.add(cell);
    }
  }

  moment() {
    const [[template, ...numbers], sprites] = this.updates.byTime[this.time];
    const pieces = this.updates.templates[template];
    const text = pieces.map((piece, index) => piece + (numbers[index] ?? "")).join("");
    const [counts, caption] = text.split("\n");
    return {
      marks: this.marks,
      visits: this.visits,
      waiting: [...this.frontier].reverse(),
      scoreOf: new Map(),
      path: this.path(),
      sprites: [...groupsOf(2, sprites)].map(([cell, heading]) => ({
        cell,
        heading: heading < 0 ? null : heading,
      })),
      failedCell: 0,
      counts,
      caption,
    };
  }

  path() {
    if (this.time === this.end) return this.updates.lastPath;
    if (!this.isPath) return [];
    // These cells are two apart, as rooms are, so add the cell between each pair.
    const path = [];
    for (const cell of this.frontier) {
      if (path.length) path.push((path.at(-1) + cell) / 2);
      path.push(cell);
    }
    return path;
  }
}
