// The buttons, the slider and the keys. They keep the one time that all the panels share.

const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000, 25000, 250000]; // events a second
const MAX_DEFAULT_SECONDS = 40; // the default speed is the slowest that ends within this
const MAX_FRAME_MILLISECONDS = 250; // frames stop in a hidden tab; do not jump ahead afterwards

const CONTROLS_MARKUP = `
  <button class="rm-back" aria-label="Step back" title="Left arrow">Back</button>
  <button class="rm-play" title="Space">Play</button>
  <button class="rm-forward" aria-label="Step forward" title="Right arrow">Step</button>
  <select class="rm-speed" aria-label="Speed" title="Speed" autocomplete="off"></select>
  <button class="rm-zoom"></button>
  <div class="rm-seek">
    <input type="range" class="rm-slider" aria-label="Event" min="0" autocomplete="off">
    <span class="rm-time"></span>
  </div>`;

class Controls {
  // `keyboard` is the node that receives the key events. `onShow` gets `(time, isPlaying)`.
  constructor(part, end, keyboard, onShow) {
    this.part = part;
    this.end = end;
    this.onShow = onShow;
    this.time = 0;
    this.frameRequest = null;
    this.actions = {
      " ": () => (this.isPlaying ? this.pauseAt(this.time) : this.play()),
      ArrowLeft: () => this.pauseAt(this.time - 1),
      ArrowRight: () => this.pauseAt(this.time + 1),
      Home: () => this.pauseAt(0),
      End: () => this.pauseAt(end),
    };
    part("play").onclick = this.actions[" "];
    part("back").onclick = this.actions.ArrowLeft;
    part("forward").onclick = this.actions.ArrowRight;
    part("slider").max = end;
    part("slider").oninput = (event) => this.pauseAt(Number(event.target.value));
    part("time").style.minWidth = `${2 * numberText(end).length + 3}ch`;
    part("speed").append(...SPEEDS.map((speed) => new Option(`${numberText(speed)}/s`, speed)));
    const defaultSpeed = SPEEDS.find((speed) => speed > 1 && end / speed < MAX_DEFAULT_SECONDS);
    part("speed").value = defaultSpeed ?? SPEEDS.at(-1);
    keyboard.addEventListener("keydown", (event) => this.onKey(event));
  }

  get isPlaying() {
    return this.frameRequest !== null;
  }

  onKey(event) {
    const { key } = event;
    const [target] = event.composedPath();
    const isOn = (selector) => Boolean(target.matches?.(selector));
    // A key that is held down would switch between playing and pausing on every repeat.
    if (event.repeat && (key === " " || (key === "Enter" && isOn(".rm-play, .rm-zoom")))) {
      event.preventDefault();
      return;
    }
    const pressesButton = key === " " && isOn("button");
    const scrollsList = (key === "Home" || key === "End") && isOn(".rm-list");
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    if (!this.actions[key] || pressesButton || scrollsList || isModified) return;
    event.preventDefault();
    event.stopPropagation();
    this.actions[key]();
  }

  show(time = this.time) {
    const { part } = this;
    this.time = Math.max(0, Math.min(time, this.end));
    this.onShow(this.time, this.isPlaying);
    part("slider").value = this.time;
    part("time").textContent = `${numberText(this.time)} of ${numberText(this.end)}`;
    part("play").textContent = this.isPlaying ? "Pause" : "Play";
  }

  pauseAt(time) {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = null;
    this.show(time);
  }

  play() {
    let eventsDue = 1;
    let previousFrame = null;
    const onFrame = (now) => {
      const milliseconds = Math.min(now - (previousFrame ?? now), MAX_FRAME_MILLISECONDS);
      previousFrame = now;
      eventsDue += (milliseconds / 1000) * this.part("speed").value;
      if (this.time + eventsDue >= this.end) {
        this.pauseAt(this.end);
        return;
      }
      if (eventsDue >= 1) this.show(this.time + Math.floor(eventsDue));
      eventsDue %= 1;
      this.frameRequest = requestAnimationFrame(onFrame);
    };
    this.frameRequest = requestAnimationFrame(onFrame);
    this.show(this.time === this.end ? 0 : this.time);
  }
}
