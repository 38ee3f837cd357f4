// Starts every player on the page that has not been started. Players share nothing.
// A cell is a number, as in the library: rows follow one another, each framed by a cell of wall.
(() => {
  const MOST_LISTED = 1000, MOST_LISTED_IN_PLAY = 50;
  const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000, 25000, 250000]; // events a second
  const MOST_TILES = 2000; // a side, in the picture of the cells that were tried
  // Sizes in CSS pixels. Those of the list, the gap and the padding are also in player.css.
  const PHONE = 540, LIST = 134, GAP = 16, PADDING = 26, PHONE_PADDING = 14, GUTTER = 18;
  const LEAST_RAT = 14, LEAST_NUMBERED_CELL = 9, DIGIT = 7, LEAST_PANEL = 300, LEAST_MAZE = 200;
  const LEAST_CARD = 620, CONTROLS_HEIGHT = 140, TEXT_HEIGHT = 110, LIST_HEIGHT = 72;

  const CARD = `
    <div class="rm-ruler"></div>
    <div class="rm-card">
      <div class="rm-title"></div>
      <div class="rm-searches"></div>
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
    </div>`;
  const RAT = `<svg viewBox="-1 -1 2 2" stroke-width="0.25" paint-order="stroke"><path d="
    M-.8 .1a.8 .8 0 0 0 1.6 0a.8 .8 0 0 0-1.6 0M-1.02-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0
    M.18-.55a.42 .42 0 0 0 .84 0a.42 .42 0 0 0-.84 0"/></svg>`;
  const panelMarkup = ([floor, walls, ends]) => `
    <div class="rm-name"></div>
    <div class="rm-view">
      <div class="rm-maze" role="img">
        ${floor}<canvas class="rm-tried"></canvas>${walls}<canvas class="rm-line"></canvas>${ends}
        <div class="rm-numbers"></div><div class="rm-failed"></div>
        <div class="rm-rat">${RAT}</div><div class="rm-mark" hidden></div>
      </div>
      <div class="rm-panel"><div class="rm-column">
        <div class="rm-depth"></div><meter class="rm-gauge" aria-label="Slots used"></meter>
        <div class="rm-refused"></div><ol class="rm-stack" tabindex="0"></ol>
      </div></div>
    </div>
    <div class="rm-counts"></div>
    <div class="rm-caption"><div class="rm-event" role="status"></div></div>`;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const partsOf = (root) => (role) => root.querySelector(`.rm-${role}`);
  const number = (count) => count.toLocaleString("en");
  const px = (length) => `${length}px`;
  const rowOf = ({ cols }, cell) => Math.floor(cell / (cols + 2)) - 1;
  const colOf = ({ cols }, cell) => (cell % (cols + 2)) - 1;
  const place = (maze, cell) => `(${rowOf(maze, cell)}, ${colOf(maze, cell)})`;

  // The record of a search.

  const tokensOf = (text) => text.match(/\(\d+\)|\[\d+\]|./g) ?? [];
  const pushed = ({ steps }, token, rat) =>
    token[0] === "(" ? Number(token.slice(1, -1)) : rat + steps[token];

  // Reads what player.py spells. Each push becomes an entry, with the times that it comes and goes.
  function decode(maze, { events, path, frontier }) {
    const tokens = tokensOf(events);
    const [cells, comes, goes, stack, popped] = [[], [], [], [], []];
    const [signed, rats, tried] = [0, 0, 0].map(() => new Int32Array(tokens.length + 1));
    const seen = new Uint8Array((maze.rows + 2) * (maze.cols + 2));
    let rat = 0;
    tokens.forEach((token, before) => {
      const time = before + 1;
      tried[time] = tried[before];
      if (token === "-" || token[0] === "[") {
        const entry =
          token !== "-" ? cells.length - Number(token.slice(1, -1))
          : frontier.takes === "newest" ? stack.pop()
          : popped.length;
        popped.push(entry);
        goes[entry] = time;
        signed[time] = -cells[entry];
        rat = frontier.is_path ? (cells[stack.at(-1)] ?? 0) : cells[entry];
      } else {
        const cell = (signed[time] = pushed(maze, token, rat));
        stack.push(cells.length);
        cells.push(cell);
        comes.push(time);
        goes.push(frontier.name ? Infinity : time);
        if (!seen[cell]) tried[time] += seen[cell] = 1;
        if (frontier.is_path || !frontier.name) rat = cell;
      }
      rats[time] = rat || Math.abs(signed[time]);
    });
    const entries = [...cells.keys()];
    const inTurn =
      frontier.takes === "newest" ? entries.reverse()
      : popped.concat(entries.filter((entry) => goes[entry] === Infinity));
    let cell = 0;
    const lastPath = tokensOf(path).map((token) => (cell = pushed(maze, token, cell)));
    return { cells, comes, goes, inTurn, signed, rats, tried, lastPath };
  }

  // What there is to show at a time. The first of the waiting cells is the next to be taken.
  function momentAt(maze, search, record, time) {
    const { frontier, end } = search;
    const { cells, comes, goes } = record;
    const waiting = [];
    for (const entry of record.inTurn) {
      if (comes[entry] <= time && time < goes[entry]) waiting.push(cells[entry]);
    }
    const path = frontier.is_path ? [...waiting].reverse() : time >= end ? record.lastPath : [];
    if (time >= end) {
      const { failed, lastCounts: counts, lastCaption: caption } = search;
      return { waiting, path, rat: path.at(-1), failed, counts, caption };
    }
    const [event, tried] = [record.signed[time], record.tried[time]];
    let why = event > 0 ? frontier.why_pushed : frontier.why_popped;
    if (time === 1 && frontier.name) why = "the start";
    const counts = `${number(tried)} cell${tried === 1 ? "" : "s"} tried`;
    const caption = `${event > 0 ? search.verb : "pop"} ${place(maze, Math.abs(event))}, ${why}.`;
    return { waiting, path, rat: record.rats[time], counts, caption: time ? caption : "" };
  }

  // Drawing. A view holds the sizes that suit the room that the player has.

  const centre = (maze, { scale }, cell) =>
    [colOf(maze, cell), rowOf(maze, cell)].map(
      (line) => (maze.margin + (line + 0.5) * maze.cell) * scale,
    );

  // A pixel for each cell, or for each room between thin walls, which the browser enlarges.
  function paintTried(canvas, maze, { cells, goes }, time) {
    const [span, inset] = maze.thin ? [2, 1] : [1, 0];
    const [across, down] = [maze.cols, maze.rows].map((side) => (side - inset) / span);
    const [width, height] = [across, down].map((side) => Math.min(side, MOST_TILES));
    const picture = new ImageData(width, height);
    for (let entry = 0; entry < cells.length; entry++) {
      if (goes[entry] > time) continue;
      const row = (rowOf(maze, cells[entry]) - inset) / span;
      const col = (colOf(maze, cells[entry]) - inset) / span;
      if (row % 1 || col % 1) continue;
      const pixel = Math.floor((row * height) / down) * width + Math.floor((col * width) / across);
      picture.data[4 * pixel + 3] = 255 * maze.tint;
    }
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    pen.putImageData(picture, 0, 0);
    Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: maze.colors.explored });
    pen.fillRect(0, 0, width, height);
  }

  function paintLine(canvas, maze, view, path, dots) {
    const pen = canvas.getContext("2d");
    const [width, height] = maze.size.map((side) => side * view.scale);
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, { strokeStyle: maze.colors.path, lineCap: "round", lineJoin: "round" });
    const portals = new Map(maze.portals);
    const dot = (cell) => {
      const [x, y] = centre(maze, view, cell);
      pen.moveTo(x, y);
      pen.lineTo(x + 0.01, y);
    };
    // A move over an edge that wraps is drawn as two halves, each of which runs to its edge.
    const wrap = (from, to) => {
      const half = [colOf, rowOf].map((lineOf) => {
        const gap = lineOf(maze, to) - lineOf(maze, from);
        return ((Math.abs(gap) > 1 ? -Math.sign(gap) : gap) * maze.cell * view.scale) / 2;
      });
      pen.lineTo(...centre(maze, view, from).map((at, axis) => at + half[axis]));
      pen.moveTo(...centre(maze, view, to).map((at, axis) => at - half[axis]));
      pen.lineTo(...centre(maze, view, to));
    };
    pen.beginPath();
    path.forEach((cell, index) => {
      const before = path[index - 1];
      const goesStraightOn = path[index + 1] - cell === cell - before && !portals.has(cell);
      if (!index || portals.get(before) === cell) dot(cell);
      else if (!maze.steps.includes(cell - before)) wrap(before, cell);
      else if (!goesStraightOn) pen.lineTo(...centre(maze, view, cell));
    });
    pen.lineWidth = Math.max(maze.pathWidth * view.scale, 1.2);
    pen.stroke();
    pen.beginPath();
    dots.forEach(dot);
    pen.lineWidth = Math.max(2 * maze.dot * view.scale, 3);
    pen.stroke();
  }

  function put(marker, maze, view, cell, share) {
    marker.hidden = !cell;
    if (!cell) return;
    const [left, top] = centre(maze, view, cell).map(px);
    const side = px(share * Math.max(2 * maze.radius * view.scale, LEAST_RAT));
    Object.assign(marker.style, { left, top, width: side, height: side });
  }

  function numbersFor(maze, view) {
    if (!view.gutter) return [];
    const room = DIGIT * String(Math.max(maze.rows, maze.cols) - 1).length + 2;
    const every = [1, 2, 5, 10].find((step) => step * maze.cell * view.scale >= room);
    const along = (count, className, side) =>
      Array.from({ length: Math.ceil(count / every) }, (_, index) => {
        const label = element("span", { className, textContent: index * every });
        label.style[side] = px((maze.margin + (index * every + 0.5) * maze.cell) * view.scale);
        return label;
      });
    return [...along(maze.rows, "rm-row", "top"), ...along(maze.cols, "rm-col", "left")];
  }

  // Fit the searches to the width of the host and, where that leaves them legible, to the screen.
  function viewFor(maze, count, hostWidth) {
    const [width, height] = maze.size;
    const isPhone = hostWidth < PHONE;
    const inner = hostWidth - (isPhone ? PHONE_PADDING : PADDING);
    const least = Math.max(LEAST_PANEL, Math.min(width, 6 * maze.cols, 420));
    const most = isPhone ? 1 : Math.max(Math.floor((inner + GAP) / (least + GAP)), 1);
    const rows = Math.ceil(count / most);
    const columns = Math.ceil(count / rows);
    const panel = (inner - GAP * (columns - 1)) / columns;
    // A notebook's frame grows with what it holds, so its own height is no guide.
    const screenHeight = window.top === window ? innerHeight : 0.8 * screen.availHeight;
    // On a phone a lone maze takes the full width, and several are small enough to be compared.
    const share = (screenHeight - CONTROLS_HEIGHT) / rows - TEXT_HEIGHT;
    const tall = isPhone && count === 1 ? 0.8 * screenHeight : share;
    const leastHeight = isPhone ? 0.75 * LEAST_MAZE : LEAST_MAZE;
    const scaleFor = (across, down) => {
      const byHeight = Math.max(Math.max(down, leastHeight) / height, LEAST_MAZE / 2 / width);
      return Math.max(Math.min(across / width, byHeight, isPhone ? Infinity : 1), 0.01);
    };
    const beside = scaleFor(panel - LIST, tall);
    const gains = scaleFor(panel, tall - LIST_HEIGHT) > 1.2 * beside;
    const isBelow = isPhone || (gains && beside * maze.cell < LEAST_NUMBERED_CELL);
    const room = isBelow ? [panel, tall - LIST_HEIGHT] : [panel - LIST, tall];
    const hasNumbers = scaleFor(room[0] - GUTTER, room[1]) * maze.cell >= LEAST_NUMBERED_CELL;
    const gutter = hasNumbers ? GUTTER : 0;
    const scale = scaleFor(room[0] - gutter, room[1]);
    const used = Math.max(width * scale + gutter + (isBelow ? 0 : LIST), LEAST_PANEL);
    const cardWidth = Math.max(columns * (used + GAP) - GAP + PADDING, LEAST_CARD);
    return { isPhone, isBelow, columns, scale, gutter, cardWidth };
  }

  // One search on the page. Gives its element, and the functions that size it and show a time.
  function panelFor(maze, search) {
    const { frontier, capacity } = search;
    const root = element("section", { className: "rm-search" });
    root.innerHTML = panelMarkup(maze.layers);
    const part = partsOf(root);
    const record = decode(maze, search);
    let view;
    part("name").textContent = search.name;
    part("caption").dataset.last = search.lastCaption;
    part("maze").setAttribute("aria-label", `A maze of ${maze.rows} by ${maze.cols} cells`);
    part("panel").hidden = !frontier.name;
    part("panel").classList.add(`rm-${frontier.takes}`);
    part("panel").classList.toggle("rm-fixed", capacity !== null);
    part("panel").style.setProperty("--capacity", capacity);
    part("gauge").hidden = part("refused").hidden = capacity === null;
    part("gauge").max = capacity;
    part("stack").title = `${frontier.name}, ${frontier.order}`;
    part("refused").textContent = search.failed ? place(maze, search.failed) : "";
    Object.assign(part("rat").style, { fill: maze.colors.rat, stroke: maze.colors.floor });
    const mark = (cell) => put(part("mark"), maze, view, cell, 1.5);
    part("stack").onpointerover = (event) => mark(event.target.cell);
    part("stack").onpointerleave = (event) => event.pointerType === "touch" || mark(0);

    function resize(newView) {
      view = newView;
      const [width, height] = maze.size.map((side) => side * view.scale);
      const margin = `${px((view.gutter * 2) / 3)} 0 0 ${px(view.gutter)}`;
      Object.assign(part("maze").style, { width: px(width), height: px(height), margin });
      const zoom = Math.min(devicePixelRatio, 4000 / Math.max(width, height));
      [part("line").width, part("line").height] = [width, height].map((x) => Math.ceil(x * zoom));
      const inset = (maze.margin + (maze.thin ? maze.cell / 2 : 0)) * view.scale;
      const [across, down] = [width, height].map((side) => px(side - 2 * inset));
      Object.assign(part("tried").style, { inset: px(inset), width: across, height: down });
      part("numbers").replaceChildren(...numbersFor(maze, view));
    }

    function list(waiting, most) {
      const item = (cell) => element("li", { textContent: place(maze, cell), cell });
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
      const { waiting, path, rat, failed, counts, caption } = momentAt(maze, search, record, time);
      paintTried(part("tried"), maze, record, time);
      paintLine(part("line"), maze, view, path, frontier.is_path ? [] : waiting);
      put(part("rat"), maze, view, rat, 1);
      put(part("failed"), maze, view, failed, 1.3);
      mark(0);
      list(waiting, isPlaying ? MOST_LISTED_IN_PLAY : MOST_LISTED);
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
      const controlsOwn = target.matches?.(event.key === " " ? "button, select" : "select");
      if (!keys[event.key] || controlsOwn || event.altKey || event.ctrlKey || event.metaKey) return;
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
    const panels = searches.map((search) => panelFor(maze, search));
    part("searches").append(...panels.map((panel) => panel.root));
    const hint = `Press Play, or ${ownsPage ? "" : "click here and "}step with the arrow keys.`;
    const last = Math.max(...searches.map((search) => search.end));
    const redraw = control(part, last, ownsPage ? document : host, (time, isPlaying) =>
      panels.forEach((panel) => panel.show(time, isPlaying, hint)),
    );

    let shown;
    function fit() {
      const view = viewFor(maze, panels.length, host.clientWidth);
      if (shown === (shown = JSON.stringify(view))) return;
      part("card").classList.toggle("rm-phone", view.isPhone);
      part("card").classList.toggle("rm-below", view.isBelow);
      part("card").style.maxWidth = px(view.cardWidth);
      part("searches").style.gridTemplateColumns = `repeat(${view.columns}, minmax(0, 1fr))`;
      panels.forEach((panel) => panel.resize(view));
      redraw();
    }
    fit();
    // The ruler has the host's width and no height, so fitting does not set it off again.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(part("ruler"));
    addEventListener("resize", fit);
    // After Back, a browser may put old values into the controls.
    addEventListener("pageshow", () => setTimeout(redraw));
  }

  for (const host of document.querySelectorAll(".ratmaze-player[data-searches]")) {
    if (!host.shadowRoot) start(host);
  }
})();
