import { App } from "./app";
import { element } from "./hud/dom";
import { Screen } from "./scene/screen";

function openScreen(): Screen | undefined {
  try {
    return new Screen();
  } catch {
    const text = "The Glacis viewer needs WebGL 2, which this browser lacks or has turned off.";
    document.body.append(element("p.fatal", text));
    return undefined;
  }
}

const screen = openScreen();
if (screen) new App(screen).start();
