// One line about the connection, or about what the server last said.

import { element } from "./dom";

const FLASH_MS = 5000;

export class Notice {
  readonly root = Object.assign(element("div.panel.notice"), { role: "status" });
  private timer?: number;

  hold(text: string): void {
    clearTimeout(this.timer);
    this.root.textContent = text;
  }

  flash(text: string): void {
    this.hold(text);
    this.timer = setTimeout(() => this.clear(), FLASH_MS);
  }

  clear(): void {
    this.hold("");
  }
}
