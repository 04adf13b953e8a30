/** What the viewer has chosen in the browser: the round, the speed and the switches. */
export class View extends EventTarget {
  constructor(values = {}) {
    super();
    this.values = { ...values };
  }

  get(name) {
    return this.values[name];
  }

  set(name, value) {
    if (this.values[name] === value) return;
    this.values[name] = value;
    this.dispatchEvent(new Event("change"));
  }
}
