// The moments of a search, computed from its events. This mirrors search_timeline.py.
// An event is a cell that is pushed, or the negative of a cell that is popped.
// `_encode_events` in player_data.py describes their text form.

const tokensOf = (text) => text.match(/\(.*?\)|./g) ?? [];

// A token is a number in brackets, or a direction from the rat.
const eventOf = (board, token, rat) =>
  token[0] === "(" ? Number(token.slice(1, -1)) : rat + board.steps[token];

class SearchState {
  constructor(board, timeline) {
    this.board = board;
    this.frontier = timeline.frontier;
    this.search = timeline.search;
    this.end = timeline.end;
    this.tokens = tokensOf(this.search.events);
    this.scores = (this.search.scores.match(/[^;]+/g) ?? []).map((score) => {
      const [time, cell, rank, text] = score.split(",");
      return { time: Number(time), cell: Number(cell), rank: Number(rank), text };
    });
    this.reset();
  }

  reset() {
    this.time = 0;
    this.event = 0; // the latest one
    this.rat = 0;
    this.entries = []; // the frontier, in the order of the pushes
    this.marks = new Uint8Array(cellCount(this.board));
    this.taken = new Set([0]); // the cells that the rat has stood on, and 0
    this.scoreOf = new Map(); // from a cell to its latest score
    this.nextScore = 0;
  }

  advance(time) {
    for (const token of this.tokens.slice(this.time, time)) this.apply(token);
    while (this.scores[this.nextScore]?.time <= time) {
      const score = this.scores[this.nextScore++];
      this.scoreOf.set(score.cell, score);
    }
    this.time = time;
  }

  apply(token) {
    const { frontier, entries } = this;
    if (token === "-") {
      this.event = -(frontier.takes === "newest" ? entries.pop() : entries.shift());
    } else {
      this.event = eventOf(this.board, token, this.rat);
      if (this.event < 0) entries.splice(entries.indexOf(-this.event), 1);
    }
    // A search whose frontier is unknown has only pushes, and each takes its cell at once.
    if (this.event < 0 || !frontier.name) {
      this.rat = Math.abs(this.event);
      this.marks[this.rat] = this.board.marks.explored;
    } else {
      entries.push(this.event);
    }
    if (frontier.isPath) this.rat = entries.at(-1) ?? 0;
    this.taken.add(this.rat);
  }

  moment() {
    const { search, marks, scoreOf } = this;
    const waiting = [...this.entries]; // the first is the next to be popped
    if (this.frontier.takes === "newest") waiting.reverse();
    if (scoreOf.size) waiting.sort((one, other) => scoreOf.get(one).rank - scoreOf.get(other).rank);
    const isOver = this.time === this.end;
    let path = this.frontier.isPath ? this.entries : [];
    if (isOver && search.path) path = this.solutionPath();
    // Until the first pop from a queue, the rat waits on the cell that was pushed.
    const rat = isOver ? path.at(-1) : this.rat || Math.abs(this.event);
    return {
      marks,
      visits: new Map(),
      waiting,
      scoreOf,
      path,
      sprites: rat ? [{ cell: rat, heading: null }] : [],
      failedCell: isOver ? search.failedCell : 0,
      counts: isOver ? search.lastCounts : this.counts(),
      caption: isOver ? search.lastCaption : this.caption(),
    };
  }

  solutionPath() {
    const path = [];
    for (const token of tokensOf(this.search.path)) {
      path.push(eventOf(this.board, token, path.at(-1) ?? 0));
    }
    return path;
  }

  counts() {
    const taken = this.taken.size - 1;
    return `${numberText(taken)} ${taken === 1 ? "cell" : "cells"} taken`;
  }

  caption() {
    const { search, event, time } = this;
    if (!time) return "";
    let reason = event > 0 ? search.whyPushed : search.whyPopped;
    if (time === 1 && this.frontier.name) reason = "the start";
    const score = this.scoreOf.get(-event)?.text;
    if (score) reason += `: ${score}`;
    const action = event > 0 ? search.pushWord : "pop";
    const position = positionText(this.board, Math.abs(event));
    return `${action} ${position}, ${reason}.${search.remarks[time] ?? ""}`;
  }
}
