// One movement of the hand, from pressing to lifting, shown as wet ink over the chart.

import { element } from "../../player/js/dom.js";
import { stamper } from "../../player/js/markers.js";

const SPACING = 7; // pixels that the hand travels between points
const FLIP_REACH = 22;
const INK_SIZE = 8;

export class Stroke {
  /** `plane` is the chart's canvas, which covers exactly the area inside the axes. */
  constructor(plane, { tool, radius }, marker, event) {
    Object.assign(this, { plane, tool, radius: tool === "flip" ? FLIP_REACH : radius });
    this.pointer = event.pointerId;
    this.box = plane.getBoundingClientRect();
    this.ink = element("canvas", { class: "bv-ink", width: plane.width, height: plane.height });
    this.ink.style.cssText = plane.style.cssText;
    plane.after(this.ink);
    this.density = plane.width / this.box.width;
    this.stamp = marker && stamper(marker, this.density)(INK_SIZE, 0);
    this.places = [];
    this.hand = this.locate(event);
    this.mark(...this.hand);
  }

  locate({ clientX, clientY }) {
    return [clientX - this.box.left, clientY - this.box.top];
  }

  moveTo(event) {
    if (this.tool === "flip") return;
    const [x, y] = this.locate(event);
    const step = this.stamp ? SPACING : this.radius / 3;
    for (;;) {
      const [dx, dy] = [x - this.hand[0], y - this.hand[1]];
      const share = step / Math.hypot(dx, dy);
      if (share > 1) return;
      this.hand = [this.hand[0] + dx * share, this.hand[1] + dy * share];
      const away = this.stamp ? this.radius * Math.sqrt(Math.random()) : 0;
      const angle = 2 * Math.PI * Math.random();
      this.mark(this.hand[0] + away * Math.cos(angle), this.hand[1] + away * Math.sin(angle));
    }
  }

  mark(x, y) {
    const { density, stamp } = this;
    const pen = this.ink.getContext("2d");
    this.places.push([x / this.box.width, 1 - y / this.box.height]);
    if (stamp) {
      pen.drawImage(stamp, x * density - stamp.width / 2, y * density - stamp.height / 2);
    } else {
      this.ink.style.opacity = 0.45;
      pen.fillStyle = "#8a93a3";
      pen.beginPath();
      pen.arc(x * density, y * density, this.radius * density, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  /** What the server needs, in shares of the plane. */
  describe() {
    const reach = [this.radius / this.box.width, this.radius / this.box.height];
    return { tool: this.tool, places: this.places, reach };
  }
}
