// Starts every player on the page that has not been started. Players share nothing.

// A player that is embedded in a page, such as a notebook, leaves part of the window free.
const EMBEDDED_HEIGHT_FRACTION = 0.88;
const MAX_EMBEDDED_SCALE = 2;

const CARD_MARKUP = `
  <div class="rm-ruler"></div>
  <div class="rm-card">
    <div class="rm-title"></div>
    <div class="rm-controls">${CONTROLS_MARKUP}</div>
    <div class="rm-key"></div>
    <div class="rm-panels"></div>
  </div>`;

const PANEL_MARKUP = `
  <div class="rm-head">
    <div class="rm-name"></div><div class="rm-counts-box"><div class="rm-counts"></div></div>
  </div>
  <div class="rm-caption"><div class="rm-caption-text" role="status"></div></div>
  <div class="rm-view">
    <div class="rm-frame"><div class="rm-maze" role="img"></div></div>
    <div class="rm-frontier"></div>
  </div>`;

// One timeline on the page: its words, its board and its list.
class Panel {
  constructor(board, timeline, hint) {
    this.timeline = timeline;
    this.hint = hint;
    this.root = element("section", { className: "rm-panel", innerHTML: PANEL_MARKUP });
    const part = partsOf(this.root);
    this.part = part;
    part("name").textContent = timeline.name;
    part("caption").dataset.longest = timeline.longestCaption;
    part("counts-box").dataset.longest = timeline.longestCounts;
    const State = timeline.search ? SearchState : UpdateState;
    this.state = new State(board, timeline);
    this.boardView = new BoardView(part("frame"), board, timeline);
    const showRing = (cell) => this.boardView.showRing(cell);
    this.listView = new ListView(part("frontier"), board, timeline, showRing);
  }

  show(sharedTime, isPlaying) {
    const { part, state, timeline } = this;
    const time = Math.min(sharedTime, timeline.end);
    if (time < state.time) state.reset(); // a state can only go forward
    state.advance(time);
    const moment = state.moment();
    this.boardView.show(moment, time);
    this.listView.show(moment, isPlaying);
    part("counts").textContent = moment.counts;
    part("caption-text").setAttribute("aria-live", isPlaying ? "off" : "polite");
    const showsFailure = timeline.hasFailed && time === timeline.end;
    part("caption-text").classList.toggle("rm-failure", showsFailure);
    part("caption-text").textContent = moment.caption || this.hint;
  }
}

function keyEntry({ text, sample }) {
  const entry = element("span", { innerHTML: sample });
  entry.querySelector("svg")?.setAttribute("aria-hidden", "true");
  entry.append(text);
  return entry;
}

class Player {
  constructor(host) {
    const { title, isWholePage, style, key, boards, timelines } = JSON.parse(host.dataset.replay);
    const shadow = host.attachShadow({ mode: "open" });
    shadow.innerHTML = CARD_MARKUP;
    shadow.prepend(element("style", { textContent: style }));
    const part = partsOf(shadow);
    this.host = host;
    this.part = part;
    this.isWholePage = isWholePage;
    this.board = boards[0]; // they all have the same size
    this.space = null; // the width and the height that the player was last fitted to
    this.chosenZoom = null; // true or false, once the user has pressed the button

    Object.assign(part("title"), { textContent: title, hidden: !title });
    part("key").append(...key.map(keyEntry));
    const hint = `Press Play, or ${isWholePage ? "" : "click here and "}step with the arrow keys.`;
    this.panels = timelines.map((timeline) => new Panel(boards[timeline.board], timeline, hint));
    part("panels").append(...this.panels.map((panel) => panel.root));

    const end = Math.max(...timelines.map((timeline) => timeline.end));
    this.controls = new Controls(part, end, isWholePage ? document : host, (time, isPlaying) => {
      for (const panel of this.panels) panel.show(time, isPlaying);
    });
    part("zoom").onclick = () => {
      this.chosenZoom = !this.isZoomed;
      this.resizeBoards();
    };
    // After a mouse click, move the focus off the button, so that Space plays and pauses again.
    part("controls").onclick = (event) => {
      const isByMouse = event.detail > 0; // a key also fires "click", but with a count of 0
      if (isByMouse && event.target.matches("button")) host.focus({ preventScroll: true });
    };

    this.fit();
    // The ruler is an invisible element with the host's width and the window's height. `fit` does
    // not change its size, so observing it cannot cause a loop.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(part("ruler"));
    // After its Back button, a browser may put old values into the controls.
    addEventListener("pageshow", () => setTimeout(() => this.layout && this.controls.show()));
  }

  get isZoomed() {
    return this.layout.canZoom && (this.chosenZoom ?? this.layout.beginsZoomed);
  }

  fit() {
    const { isWholePage, part } = this;
    // A notebook's iframe grows with its content, so use the height of the screen.
    const isInIframe = !isWholePage && window.top !== window;
    const windowHeight = isInIframe ? 0.8 * screen.availHeight : part("ruler").clientHeight;
    const width = this.host.clientWidth;
    const height = isWholePage ? windowHeight : EMBEDDED_HEIGHT_FRACTION * windowHeight;
    if (!width || (width === this.space?.width && height === this.space?.height)) return;
    this.space = { width, height };
    // Measure with the button in place, since it takes room.
    Object.assign(part("zoom"), { hidden: false, textContent: "Zoom" });
    const maxScale = isWholePage ? Infinity : MAX_EMBEDDED_SCALE;
    this.layout = arrange(part("card"), this.board, this.space, maxScale);
    this.resizeBoards();
  }

  resizeBoards() {
    const { isZoomed, part } = this;
    part("zoom").hidden = !this.layout.canZoom;
    part("zoom").textContent = isZoomed ? "Fit" : "Zoom";
    part("zoom").title = isZoomed ? "Show the whole maze" : "Enlarge the maze and follow the rat";
    const size = applyZoom(part("card"), this.board, this.layout, isZoomed);
    for (const panel of this.panels) panel.boardView.resize(size);
    this.controls.show();
  }
}

for (const host of document.querySelectorAll(".ratmaze-player[data-replay]")) {
  if (!host.shadowRoot) new Player(host);
}
