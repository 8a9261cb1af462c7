// Scripts that run in the page before the viewer does, and watch it through the browser's own API.

/** Leaves the latest connection in `window.socket`. */
export function keepSocket() {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      window.socket = this;
    }
  };
}

/** Counts the calls that WebGL itself gets in each animation frame. */
export function countDrawCalls() {
  const { prototype } = WebGL2RenderingContext;
  let calls = 0;
  for (const name of Object.keys(prototype).filter((key) =>
    /^draw(Arrays|Elements|Range)/.test(key),
  )) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      calls++;
      draw.apply(this, values);
    };
  }
  window.drawCalls = [];
  requestAnimationFrame(function tally() {
    if (calls) window.drawCalls.push(calls);
    calls = 0;
    requestAnimationFrame(tally);
  });
}
