// Starts every player on the page that has not been started. Players share nothing.
// A cell is a number, as in the library: rows follow one another, each framed by a cell of wall.
(() => {
  const MOST_LISTED = 1000, MOST_LISTED_IN_PLAY = 50;
  const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000, 25000, 250000]; // events a second
  const MOST_TILES = 2000; // a side, in the picture of the cells that were taken
  const PHONE = 540, PHONE_TEXT = 13, LEAST_TEXT = 14; // CSS pixels, as are those of the next line
  const LEAST_RAT = 14, LEAST_NUMBER = 7, LEAST_PRICED_CELL = 18;
  // Sizes in ems. The text grows once the window is larger than the first two.
  const EMS_ACROSS = 70, EMS_DOWN = 38, LEAST_PANEL = 15, ROOMY_CELL = 1.7;
  // On a page with other things, the player leaves some of the window to them.
  const SHARE_AMONG_TEXT = 0.88, MOST_SCALE_AMONG_TEXT = 2;
  const GAIN_WORTH_A_LIST_BELOW = 1.2;

  const CARD = `
    <div class="rm-ruler"></div>
    <div class="rm-card">
      <div class="rm-title"></div>
      <div class="rm-controls">
        <button class="rm-back" aria-label="Step back" title="Left arrow">Back</button>
        <button class="rm-play" title="Space">Play</button>
        <button class="rm-forward" aria-label="Step forward" title="Right arrow">Step</button>
        <select class="rm-speed" aria-label="Speed" title="Speed" autocomplete="off"></select>
        <div class="rm-seek">
          <input type="range" class="rm-slider" aria-label="Event" min="0" autocomplete="off">
          <span class="rm-time"></span>
        </div>
      </div>
      <div class="rm-key"></div>
      <div class="rm-searches"></div>
    </div>`;
  const RAT = `<svg viewBox="-1 -1 2 2" stroke-width="0.25" paint-order="stroke"><path d="
    M-.8 .1a.8 .8 0 0 0 1.6 0a.8 .8 0 0 0-1.6 0M-1.02-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0
    M.18-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0"/></svg>`;
  const panelMarkup = ([floor, costs, walls, lines, signs]) => `
    <div class="rm-head">
      <div class="rm-name"></div><div class="rm-tally"><div class="rm-counts"></div></div>
    </div>
    <div class="rm-caption"><div class="rm-event" role="status"></div></div>
    <div class="rm-view">
      <div class="rm-maze" role="img">
        ${floor}<canvas class="rm-tint"></canvas>${costs}<canvas class="rm-wash"></canvas>
        ${walls}${lines}${signs}<div class="rm-failed"></div>
        <div class="rm-rat">${RAT}</div><div class="rm-mark" hidden></div>
      </div>
      <div class="rm-panel"><div class="rm-column">
        <div class="rm-depth"></div><div class="rm-order"></div>
        <meter class="rm-gauge" aria-label="Slots used"></meter>
        <div class="rm-refused"></div><ol class="rm-stack" tabindex="0"></ol>
      </div></div>
    </div>`;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const partsOf = (root) => (role) => root.querySelector(`.rm-${role}`);
  const number = (count) => count.toLocaleString("en");
  const px = (length) => `${length}px`;
  const rowOf = ({ cols }, cell) => Math.floor(cell / (cols + 2)) - 1;
  const colOf = ({ cols }, cell) => (cell % (cols + 2)) - 1;
  const place = (maze, cell) => `(${rowOf(maze, cell)}, ${colOf(maze, cell)})`;

  // The record of a search, as player.py spells it. An event is a cell pushed, or minus one popped.

  const tokensOf = (text) => text.match(/\(.*?\)|./g) ?? [];
  const eventOf = ({ steps }, token, rat) =>
    token[0] === "(" ? Number(token.slice(1, -1)) : rat + steps[token];

  // Gives a function from a time to the state of the search. To go back, it begins again.
  function rerun(maze, { events, scores, frontier }) {
    const tokens = tokensOf(events);
    const scored = (scores.match(/[^;]+/g) ?? []).map((score) => score.split(","));
    let state = { time: Infinity };
    return (time) => {
      if (time < state.time) {
        state = { time: 0, known: 0, rat: 0, held: [], done: [], taken: new Set([0]), latest: [] };
      }
      const { held, done, taken, latest } = state;
      const next = () => (frontier.takes === "newest" ? held.pop() : held.shift());
      for (const token of tokens.slice(state.time, time)) {
        const event = (state.event = token === "-" ? -next() : eventOf(maze, token, state.rat));
        if (event < 0 || !frontier.name) done.push((state.rat = Math.abs(event)));
        else held.push(event);
        if (event < 0 && token !== "-") held.splice(held.indexOf(-event), 1);
        if (frontier.is_path) state.rat = held.at(-1) ?? 0;
        taken.add(state.rat);
      }
      while (scored[state.known]?.[0] <= time) {
        const [, cell, rank, note] = scored[state.known++];
        latest[cell] = { rank, note };
      }
      return Object.assign(state, { time });
    };
  }

  // What there is to show. The first of the waiting cells is the next to be taken.
  function momentOf(maze, search, { time, event, rat, held, taken, latest }) {
    const { frontier } = search;
    const waiting = frontier.takes === "newest" ? [...held].reverse() : [...held];
    if (search.scores) waiting.sort((one, other) => latest[one].rank - latest[other].rank);
    let path = frontier.is_path ? held : [];
    if (time >= search.end) {
      const { failed, lastCounts: counts, lastCaption: caption } = search;
      let cell = 0;
      if (search.path) path = tokensOf(search.path).map((x) => (cell = eventOf(maze, x, cell)));
      return { waiting, path, rat: path.at(-1), failed, counts, caption };
    }
    let why = event > 0 ? frontier.why_pushed : frontier.why_popped;
    if (time === 1 && frontier.name) why = "the start";
    if (latest[-event]?.note) why += `: ${latest[-event].note}`;
    const counts = `${number(taken.size - 1)} cell${taken.size === 2 ? "" : "s"} taken`;
    const action = `${event > 0 ? search.verb : "pop"} ${place(maze, Math.abs(event))}`;
    const caption = time ? `${action}, ${why}.${search.remarks[time] ?? ""}` : "";
    return { waiting, path, rat: rat || Math.abs(event), counts, caption };
  }

  // Drawing. The scale is that of the maze's picture, to suit the room that the player has.

  // A pixel for each cell, or for each room between thin walls, which the browser enlarges.
  function paintTaken(canvas, maze, cells, color, opacity) {
    const [span, inset] = maze.thin ? [2, 1] : [1, 0];
    const [across, down] = [maze.cols, maze.rows].map((side) => (side - inset) / span);
    const [width, height] = [across, down].map((side) => Math.min(side, MOST_TILES));
    const picture = new ImageData(width, height);
    for (const cell of cells) {
      const row = (rowOf(maze, cell) - inset) / span;
      const col = (colOf(maze, cell) - inset) / span;
      if (row % 1 || col % 1) continue;
      const pixel = Math.floor((row * height) / down) * width + Math.floor((col * width) / across);
      picture.data[4 * pixel + 3] = 255 * opacity;
    }
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    pen.putImageData(picture, 0, 0);
    Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: color });
    pen.fillRect(0, 0, width, height);
  }

  // The data of SVG paths, whose unit is a cell.
  const at = (maze, cell) => `${colOf(maze, cell)} ${rowOf(maze, cell)}`;
  const dot = (maze, cell) => `M${at(maze, cell)}h0.001`;

  function lineThrough(maze, path) {
    const portals = new Map(maze.portals);
    // A move over an edge that wraps is drawn as two halves, each of which runs to its edge.
    const wrap = (from, to) => {
      const [x, y] = [colOf, rowOf].map((lineOf) => {
        const gap = lineOf(maze, to) - lineOf(maze, from);
        return (Math.abs(gap) > 1 ? -Math.sign(gap) : gap) / 2;
      });
      return `l${x} ${y}M${at(maze, to)}m${-x} ${-y}L${at(maze, to)}`;
    };
    const moves = path.map((cell, index) => {
      const before = path[index - 1];
      const goesStraightOn = path[index + 1] - cell === cell - before && !portals.has(cell);
      if (!index || portals.get(before) === cell) return dot(maze, cell);
      if (!maze.steps.includes(cell - before)) return wrap(before, cell);
      return goesStraightOn ? "" : `L${at(maze, cell)}`;
    });
    return moves.join("");
  }

  function put(marker, maze, scale, cell, share) {
    marker.hidden = !cell;
    if (!cell) return;
    const middle = (line) => px((maze.margin + (line + 0.5) * maze.cell) * scale);
    const [left, top] = [colOf(maze, cell), rowOf(maze, cell)].map(middle);
    const side = px(share * Math.max(2 * maze.radius * scale, LEAST_RAT));
    Object.assign(marker.style, { left, top, width: side, height: side });
  }

  // Lay the card out in each way that there is, and keep the one that gives the mazes most room.
  function arrange(card, maze, count, width, height, mostScale) {
    const text = Math.max(LEAST_TEXT, Math.min(width / EMS_ACROSS, height / EMS_DOWN));
    const layOut = (columns, isBelow) => {
      card.classList.toggle("rm-below", isBelow);
      card.style.setProperty("--columns", columns);
    };
    card.classList.toggle("rm-phone", width < PHONE);
    card.classList.add("rm-measuring");
    card.style.fontSize = px(width < PHONE ? PHONE_TEXT : text);
    card.style.height = px(height);
    const rooms = [...card.querySelectorAll(".rm-maze")];
    const mostColumns = Math.max(Math.min(count, width / text / LEAST_PANEL), 1);
    let best;
    for (let columns = 1; columns <= mostColumns; columns++) {
      for (const isBelow of [false, true]) {
        layOut(columns, isBelow);
        const across = Math.min(...rooms.map((room) => room.clientWidth));
        const down = Math.min(...rooms.map((room) => room.clientHeight)) - 1; // it is rounded
        const scale = Math.min(across / maze.size[0], down / maze.size[1], mostScale);
        // A list stands upright unless that makes the cells small.
        const ifBelow = Math.min(scale / GAIN_WORTH_A_LIST_BELOW, (ROOMY_CELL * text) / maze.cell);
        // A gap among the searches counts against a way, and running out of the window far more.
        const filled = count / columns / Math.ceil(count / columns);
        const inView = card.clientHeight / card.scrollHeight;
        const merit = (isBelow ? ifBelow : scale) * filled * inView ** 4;
        const room = isBelow ? down - scale * maze.size[1] : down;
        if (!best || merit > best.merit) best = { columns, isBelow, scale, room, merit };
      }
    }
    layOut(best.columns, best.isBelow);
    card.classList.remove("rm-measuring");
    card.style.height = "";
    card.style.setProperty("--room", px(best.room));
    return best.scale;
  }

  // One search on the page. Gives its element, and the functions that size it and show a time.
  function panelFor(maze, search) {
    const { frontier, capacity } = search;
    const root = element("section", { className: "rm-search" });
    root.innerHTML = panelMarkup(maze.layers);
    const part = partsOf(root);
    const stateAt = rerun(maze, search);
    let scale;
    part("name").textContent = search.name;
    part("caption").dataset.longest = search.longestCaption;
    part("tally").dataset.longest = search.lastCounts;
    part("maze").setAttribute("aria-label", `A maze of ${maze.rows} by ${maze.cols} cells`);
    part("panel").hidden = !frontier.name;
    part("panel").classList.add(`rm-${frontier.takes}`);
    part("panel").classList.toggle("rm-fixed", capacity !== null);
    part("panel").style.setProperty("--slots", capacity ?? search.deepest);
    part("panel").style.setProperty("--widest", search.widest);
    part("order").textContent = search.scores ? frontier.order : "";
    part("gauge").hidden = part("refused").hidden = capacity === null;
    part("gauge").max = capacity;
    part("stack").title = `${frontier.name}, ${frontier.order}`;
    part("refused").textContent = search.failed ? place(maze, search.failed) : "";
    Object.assign(part("rat").style, { fill: maze.colors.rat, stroke: maze.colors.floor });
    const mark = (cell) => put(part("mark"), maze, scale, cell, 1.5);
    part("stack").onpointerover = (event) => mark(event.target.cell);
    part("stack").onpointerleave = (event) => event.pointerType === "touch" || mark(0);

    function resize(newScale) {
      scale = newScale;
      const [width, height] = maze.size.map((side) => side * scale);
      Object.assign(part("maze").style, { width: px(width), height: px(height) });
      root.classList.toggle("rm-unnumbered", maze.numberSize * scale < LEAST_NUMBER);
      root.classList.toggle("rm-unpriced", maze.cell * scale < LEAST_PRICED_CELL);
      part("line path").style.strokeWidth = Math.max(maze.pathWidth, 1.2 / scale) / maze.cell;
      part("dots path").style.strokeWidth = Math.max(2 * maze.dot, 3 / scale) / maze.cell;
      const inset = (maze.margin + (maze.thin ? maze.cell / 2 : 0)) * scale;
      const [across, down] = [width, height].map((side) => px(side - 2 * inset));
      for (const layer of [part("tint"), part("wash")]) {
        Object.assign(layer.style, { inset: px(inset), width: across, height: down });
      }
    }

    function list(waiting, latest, most) {
      const entry = (cell) => `${place(maze, cell)} ${latest[cell]?.note ?? ""}`.trim();
      const item = (cell) => element("li", { textContent: entry(cell), cell });
      const items = waiting.slice(0, most).map(item);
      const more = { textContent: `${number(waiting.length - most)} more`, className: "rm-more" };
      if (waiting.length > most) items.push(element("li", more));
      part("stack").replaceChildren(...items);
      part("stack").scrollTo(0, 0);
      const limit = capacity === null ? "" : ` of ${number(capacity)}`;
      part("depth").textContent = `${frontier.name}: ${number(waiting.length)}${limit}`;
      part("gauge").value = waiting.length;
    }

    function show(time, isPlaying, hint) {
      const state = stateAt(time);
      const { waiting, path, rat, failed, counts, caption } = momentOf(maze, search, state);
      paintTaken(part("tint"), maze, state.done, maze.colors.explored, 1);
      if (maze.key.costs) paintTaken(part("wash"), maze, state.done, maze.colors.rat, maze.wash);
      const dots = frontier.is_path ? [] : waiting.map((cell) => dot(maze, cell));
      part("line path").setAttribute("d", lineThrough(maze, path));
      part("dots path").setAttribute("d", dots.join(""));
      put(part("rat"), maze, scale, rat, 1);
      put(part("failed"), maze, scale, failed, 1.3);
      mark(0);
      list(waiting, state.latest, isPlaying ? MOST_LISTED_IN_PLAY : MOST_LISTED);
      const overflows = Boolean(failed) && waiting.length === capacity;
      part("refused").style.visibility = overflows ? "" : "hidden";
      part("gauge").classList.toggle("rm-overflow", overflows);
      part("counts").textContent = counts;
      part("event").setAttribute("aria-live", isPlaying ? "off" : "polite");
      part("event").classList.toggle("rm-failure", search.hasFailed && time >= search.end);
      part("event").textContent = caption || hint;
    }
    return { root, resize, show };
  }

  // The controls, which keep the one time that all the searches share.
  function control(part, last, keyboard, showAll) {
    let [time, frame] = [0, null];

    function show(target = time) {
      time = Math.max(0, Math.min(target, last));
      showAll(time, frame !== null);
      part("slider").value = time;
      part("time").textContent = `${number(time)} of ${number(last)}`;
      part("play").textContent = frame === null ? "Play" : "Pause";
    }

    function go(target) {
      cancelAnimationFrame(frame);
      frame = null;
      show(target);
    }

    function play() {
      let [owed, before] = [1, null];
      function tick(now) {
        // Frames stop in a hidden tab; do not leap ahead on coming back.
        owed += (Math.min(now - (before ?? now), 250) / 1000) * part("speed").value;
        before = now;
        if (time + owed >= last) return go(last);
        if (owed >= 1) show(time + Math.floor(owed));
        owed %= 1;
        frame = requestAnimationFrame(tick);
      }
      frame = requestAnimationFrame(tick);
      show(time === last ? 0 : time);
    }

    const keys = {
      " ": () => (frame === null ? play() : go(time)),
      ArrowLeft: () => go(time - 1),
      ArrowRight: () => go(time + 1),
      Home: () => go(0),
      End: () => go(last),
    };
    part("play").onclick = keys[" "];
    part("back").onclick = keys.ArrowLeft;
    part("forward").onclick = keys.ArrowRight;
    part("slider").max = last;
    part("slider").oninput = (event) => go(Number(event.target.value));
    part("time").style.minWidth = `${2 * number(last).length + 3}ch`;
    keyboard.addEventListener("keydown", (event) => {
      const [target] = event.composedPath();
      const isItsOwn = event.key === " " && target.matches?.("button");
      if (!keys[event.key] || isItsOwn || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    });
    part("speed").append(...SPEEDS.map((speed) => new Option(`${number(speed)}/s`, speed)));
    part("speed").value = SPEEDS.find((speed) => speed > 1 && last / speed < 40) ?? SPEEDS.at(-1);
    return () => show();
  }

  function start(host) {
    const { title, ownsPage, style, maze, searches } = JSON.parse(host.dataset.searches);
    const shadow = host.attachShadow({ mode: "open" });
    shadow.innerHTML = CARD;
    shadow.prepend(element("style", { textContent: style }));
    const part = partsOf(shadow);
    Object.assign(part("title"), { textContent: title, hidden: !title });
    for (const [kind, textContent] of Object.entries(maze.key)) {
      part("key").append(element("span", { className: `rm-key-${kind}`, textContent }));
    }
    for (const role of ["floor", "costs", "portal"]) {
      part("key").style.setProperty(`--${role}`, maze.colors[role]);
    }
    // A button that was clicked gives the keys back. One that was reached by Tab keeps them.
    part("controls").onclick = ({ target, detail }) =>
      detail && target.matches("button") && host.focus({ preventScroll: true });
    const panels = searches.map((search) => panelFor(maze, search));
    part("searches").append(...panels.map((panel) => panel.root));
    const hint = `Press Play, or ${ownsPage ? "" : "click here and "}step with the arrow keys.`;
    const last = Math.max(...searches.map((search) => search.end));
    const redraw = control(part, last, ownsPage ? document : host, (time, isPlaying) =>
      panels.forEach((panel) => panel.show(time, isPlaying, hint)),
    );

    let shown;
    function fit() {
      // A notebook's frame grows with what it holds, so its own height is no guide.
      const isFramed = !ownsPage && window.top !== window;
      const screenHeight = isFramed ? 0.8 * screen.availHeight : part("ruler").clientHeight;
      const [width, height] = [host.clientWidth, screenHeight * (ownsPage ? 1 : SHARE_AMONG_TEXT)];
      if (!width || shown === (shown = `${width} ${height}`)) return;
      const mostScale = ownsPage ? Infinity : MOST_SCALE_AMONG_TEXT;
      const scale = arrange(part("card"), maze, panels.length, width, height, mostScale);
      panels.forEach((panel) => panel.resize(scale));
      redraw();
    }
    fit();
    // The ruler has the host's width and the window's height, which fitting does not change.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(part("ruler"));
    // After Back, a browser may put old values into the controls.
    addEventListener("pageshow", () => setTimeout(redraw));
  }

  for (const host of document.querySelectorAll(".ratmaze-player[data-searches]")) {
    if (!host.shadowRoot) start(host);
  }
})();
