// The stack or the queue beside a maze.

const MAX_ENTRIES = 1000;
const MAX_ENTRIES_WHILE_PLAYING = 50;

const LIST_MARKUP = `
  <div class="rm-column">
    <div class="rm-list-heading"></div><div class="rm-first-end"></div>
    <meter class="rm-gauge" aria-label="Slots used"></meter>
    <div class="rm-refused"></div><ol class="rm-list" tabindex="0"></ol>
    <div class="rm-last-end"></div>
  </div>`;

class ListView {
  // `onPoint` is called with the cell of the entry under the pointer, or with 0.
  constructor(root, board, timeline, onPoint) {
    const { frontier } = timeline;
    const isFixed = frontier.capacity !== null;
    this.board = board;
    this.frontier = frontier;
    root.innerHTML = LIST_MARKUP;
    root.hidden = !frontier.name;
    root.classList.add(`rm-takes-${frontier.takes}`);
    root.classList.toggle("rm-fixed", isFixed);
    root.style.setProperty("--slots", frontier.capacity ?? timeline.maxWaiting);
    root.style.setProperty("--entry-length", frontier.maxEntryLength);

    const part = partsOf(root);
    this.part = part;
    part("first-end").textContent = frontier.listLabels.first;
    part("last-end").textContent = frontier.listLabels.last;
    part("gauge").hidden = !isFixed;
    part("gauge").max = frontier.capacity;
    part("refused").hidden = !isFixed;
    part("list").title = `${frontier.name}, ${frontier.order}`;
    part("list").onpointerover = (event) => onPoint(Number(event.target.dataset.cell ?? 0));
    part("list").onpointerleave = (event) => {
      // A touch also fires this when the finger is lifted, and then the ring should stay.
      if (event.pointerType !== "touch") onPoint(0);
    };
  }

  show({ waiting, scoreOf, failedCell }, isPlaying) {
    const { board, frontier, part } = this;
    if (!frontier.name) return;
    const maxEntries = isPlaying ? MAX_ENTRIES_WHILE_PLAYING : MAX_ENTRIES;
    const entries = waiting.slice(0, maxEntries).map((cell) => {
      const text = `${positionText(board, cell)} ${scoreOf.get(cell)?.text ?? ""}`;
      const entry = element("li", { textContent: text.trim() });
      entry.dataset.cell = cell;
      return entry;
    });
    if (waiting.length > maxEntries) {
      const textContent = `${numberText(waiting.length - maxEntries)} more`;
      entries.push(element("li", { textContent, className: "rm-more" }));
    }
    part("list").replaceChildren(...entries);
    part("list").scrollTo(0, 0);

    const limit = frontier.capacity === null ? "" : ` of ${numberText(frontier.capacity)}`;
    part("list-heading").textContent = `${frontier.name}: ${numberText(waiting.length)}${limit}`;
    const overflows = Boolean(failedCell) && waiting.length === frontier.capacity;
    part("gauge").value = waiting.length;
    part("gauge").classList.toggle("rm-overflow", overflows);
    part("refused").textContent = overflows ? positionText(board, failedCell) : "";
    part("refused").style.visibility = overflows ? "" : "hidden";
  }
}
