// Turns mouse, pen and touch on the drawing's chart into strokes, sent as the hand lifts.

import { Stroke } from "./stroke.js";
import { Tools } from "./tools.js";

class Brush {
  constructor(parent, words) {
    globalThis.boostvizBrush ??= { tool: null, radius: 18 };
    // Strokes outlive the desk, which is redrawn when a lost session starts afresh.
    globalThis.boostvizStrokes ??= { waiting: [], number: 0 };
    this.strokes = globalThis.boostvizStrokes;
    this.tools = new Tools(globalThis.boostvizBrush, words, (tool) => this.send({ tool }));
    parent.append(this.tools.root);
    this.pad = parent.closest(".st-key-pad");
    this.listening = new AbortController();
    const on = (type, handle) => {
      this.pad.addEventListener(type, handle, { signal: this.listening.signal });
    };
    const mine = (event) => event.pointerId === this.stroke?.pointer;
    on("pointerdown", (event) => this.press(event));
    on("pointermove", (event) => mine(event) && this.stroke.moveTo(event));
    on("lostpointercapture", (event) => mine(event) && this.lift());
  }

  press(event) {
    const plane = event.target.closest(".bv-plot")?.querySelector("canvas");
    if (!plane || event.button || this.stroke) return;
    event.preventDefault();
    this.pad.setPointerCapture(event.pointerId);
    this.stroke = new Stroke(plane, this.tools.choice, this.tools.marker, event);
  }

  lift() {
    const { stroke } = this;
    this.stroke = null;
    this.send(stroke.describe(), stroke.ink);
  }

  // Every stroke that the server has not yet applied goes again, so a quick hand loses none.
  send(stroke, ink) {
    const slider = document.querySelector(".bv-transport:not([hidden]) input");
    // Someone who has stopped at a round in the middle wants to see that round change.
    const follow = !slider || [slider.min, slider.max].includes(slider.value);
    this.strokes.number += 1;
    this.strokes.waiting.push({ ink, stroke: { ...stroke, follow, number: this.strokes.number } });
    this.tools.undo.disabled = false;
    this.sendWaiting();
  }

  sendWaiting() {
    const { waiting, session } = this.strokes;
    if (waiting.length) this.report(waiting.map(({ stroke }) => ({ ...stroke, session })));
  }

  update({ classes, applied, canUndo, session }) {
    this.strokes.number = Math.max(this.strokes.number, applied);
    const dry = this.strokes.waiting.filter(({ stroke }) => stroke.number <= applied);
    this.strokes.waiting = this.strokes.waiting.filter(({ stroke }) => stroke.number > applied);
    if (session && session !== this.strokes.session) {
      this.strokes.session = session;
      this.sendWaiting();
    }
    this.tools.show(classes);
    this.tools.undo.disabled = !canUndo && !this.strokes.waiting.length;
    // The new picture follows this message closely, so the ink fades over it.
    for (const { ink } of dry) {
      ink?.animate({ opacity: 0 }, { delay: 150, duration: 250 }).finished.then(() => ink.remove());
    }
  }

  remove() {
    this.listening.abort();
    this.tools.root.remove();
  }
}

export default function ({ data, parentElement, setStateValue }) {
  parentElement.brush ??= new Brush(parentElement, data.words);
  const { brush } = parentElement;
  brush.report = (strokes) => setStateValue("strokes", strokes);
  brush.update(data);
  return () => {
    brush.remove();
    parentElement.brush = null;
  };
}
