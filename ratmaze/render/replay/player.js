// Starts every player on the page that has not been started. Players share nothing.
(() => {
  const MOST_SHOWN = 1000; // entries of the stack
  const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000, 25000]; // events a second

  // The search as a timeline that can be moved to any event, in either direction.
  function timeline({ start, moves, ways }) {
    const events = [{ push: true, cell: start }];
    const trail = [start];
    for (const move of moves) {
      if (move === "-") {
        events.push({ push: false, cell: trail.pop() });
      } else {
        const [row, col] = trail[trail.length - 1];
        const cell = [row + ways[move][0], col + ways[move][1]];
        trail.push(cell);
        events.push({ push: true, cell });
      }
    }
    const state = { events, done: 0, stack: [], deadEnds: [] };
    state.seek = (target) => {
      while (state.done < Math.min(target, events.length)) {
        const { push, cell } = events[state.done++];
        if (push) state.stack.push(cell);
        else state.deadEnds.push(state.stack.pop());
      }
      while (state.done > Math.max(target, 0)) {
        if (events[--state.done].push) state.stack.pop();
        else state.stack.push(state.deadEnds.pop());
      }
    };
    return state;
  }

  function paint(canvas, { size, cell, margin, pathWidth, radius, colors }, { stack, deadEnds }) {
    const pen = canvas.getContext("2d");
    const centre = ([row, col]) => [margin + (col + 0.5) * cell, margin + (row + 0.5) * cell];
    pen.setTransform(canvas.width / size[0], 0, 0, canvas.height / size[1], 0, 0);
    pen.clearRect(0, 0, ...size);
    pen.fillStyle = colors.explored;
    // With no route the start is the last dead end; leave its marker in sight.
    for (const [row, col] of stack.length ? deadEnds : deadEnds.slice(0, -1)) {
      pen.fillRect(margin + col * cell, margin + row * cell, cell, cell);
    }
    if (!stack.length) return;
    Object.assign(pen, { strokeStyle: colors.path, lineWidth: pathWidth });
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    for (const place of stack) pen.lineTo(...centre(place));
    pen.stroke();

    const [x, y] = centre(stack[stack.length - 1]);
    pen.fillStyle = colors.rat;
    for (const [right, down, share] of [[0, 0.1, 0.8], [-0.6, -0.55, 0.42], [0.6, -0.55, 0.42]]) {
      pen.beginPath();
      pen.arc(x + right * radius, y + down * radius, share * radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  const name = ([row, col]) => `(${row}, ${col})`;

  function describe({ events, done, stack }) {
    if (!done) return "The stack is empty. Press Play, or step with the arrow keys.";
    const { push, cell } = events[done - 1];
    let why = push ? "an open cell that the rat has not visited" : "a dead end, so the rat backs up";
    if (done === 1) why = "the start";
    if (done === events.length) {
      why = push ? "the goal! The stack holds the path" : "nothing is left, so there is no route";
    }
    return `${done} of ${events.length}: ${push ? "push" : "pop"} ${name(cell)}, ${why}.`;
  }

  function listStack(list, stack) {
    const item = (textContent, className = "") =>
      Object.assign(document.createElement("li"), { textContent, className });
    const items = stack.slice(-MOST_SHOWN).reverse().map((cell) => item(name(cell)));
    if (stack.length > MOST_SHOWN) items.push(item(`${stack.length - MOST_SHOWN} more`, "rm-more"));
    list.replaceChildren(...items);
  }

  function start(root) {
    const part = (role) => root.querySelector(`.rm-${role}`);
    const replay = JSON.parse(root.dataset.replay);
    const state = timeline(replay);
    const last = state.events.length;
    const canvas = root.querySelector("canvas");
    const zoom = Math.min(2, 2400 / Math.max(...replay.size));
    [canvas.width, canvas.height] = replay.size.map((side) => Math.ceil(side * zoom));
    let frame = null;

    function show(target) {
      state.seek(target);
      paint(canvas, replay, state);
      listStack(part("stack"), state.stack);
      part("depth").textContent = `Stack: ${state.stack.length}`;
      part("event").textContent = describe(state);
      part("slider").value = state.done;
    }

    function pause() {
      cancelAnimationFrame(frame);
      frame = null;
      part("play").textContent = "Play";
      part("event").ariaLive = "polite";
    }

    function play() {
      let owed = 1;
      let before = null;
      function tick(now) {
        // Frames stop in a hidden tab; do not leap ahead on coming back.
        owed += (Math.min(now - (before ?? now), 250) / 1000) * part("speed").value;
        before = now;
        if (owed >= 1) show(state.done + Math.floor(owed));
        owed %= 1;
        if (state.done === last) pause();
        else frame = requestAnimationFrame(tick);
      }
      if (state.done === last) show(0);
      part("play").textContent = "Pause";
      part("event").ariaLive = "off";
      frame = requestAnimationFrame(tick);
    }

    const go = (target) => (pause(), show(target));
    const toggle = () => (frame === null ? play() : pause());
    const keys = {
      " ": toggle,
      ArrowLeft: () => go(state.done - 1),
      ArrowRight: () => go(state.done + 1),
      Home: () => go(0),
      End: () => go(last),
    };
    part("play").onclick = toggle;
    part("back").onclick = keys.ArrowLeft;
    part("forward").onclick = keys.ArrowRight;
    part("slider").oninput = (event) => go(Number(event.target.value));
    root.onkeydown = (event) => {
      const controlsOwn = event.target.matches(event.key === " " ? "button, select" : "select");
      if (!keys[event.key] || controlsOwn || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    part("speed").append(...SPEEDS.map((speed) => new Option(`${speed}/s`, speed)));
    part("speed").value = SPEEDS.find((speed) => speed > 1 && last / speed < 40) ?? SPEEDS.at(-1);
    show(0);
  }

  for (const root of document.querySelectorAll(".ratmaze-player:not([data-started])")) {
    root.dataset.started = "";
    start(root);
  }
})();
