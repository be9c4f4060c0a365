// Shows what view.py sends. Orbiting and zooming happen here, with no trip to the kernel.
// The camera, the shading and the placing of labels match still.py.

const EYE_DISTANCE = 6; // in units of the scene's reach
const LIGHT = [-0.35, 0.7, -0.62];
const LABEL_HEIGHT = 15;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function element(tag, className, parent) {
  const made = document.createElement(tag);
  made.className = className;
  parent.append(made);
  return made;
}

// Never HTML: it may be pasted text.
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Right, up and forward of a Unity camera at Euler(pitch, yaw, 0).
function cameraAxes(yawDegrees, pitchDegrees) {
  const [yaw, pitch] = [yawDegrees, pitchDegrees].map((angle) => (angle * Math.PI) / 180);
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return [[cy, 0, -sy], [sy * sp, cp, cy * sp], [sy * cp, -sp, cy * cp]];
}

function shaded(hex, [a, b, c]) {
  const [u, v] = [b, c].map((corner) => corner.map((value, i) => value - a[i]));
  const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  const light = 0.68 + (0.42 * Math.abs(dot(normal, LIGHT))) / (Math.hypot(...normal) || 1);
  return `rgb(${[1, 3, 5].map((i) => Math.round(parseInt(hex.slice(i, i + 2), 16) * light))})`;
}

// Every dot, segment, face and label in the camera's frame, the farthest first.
function piecesOf(scene, orbit, ink) {
  const pitch = clamp(scene.camera[1] + orbit.pitch, -90, 90);
  const axes = cameraAxes(scene.camera[0] + orbit.yaw, pitch);
  const pieces = [];
  let at = 0;
  for (const [count, size, hex, opacity, width, text] of scene.shapes) {
    for (let i = 0; i < count; i++) {
      const corners = [];
      for (let k = 0; k < size; k++, at += 3) {
        const point = [scene.points[at], scene.points[at + 1], scene.points[at + 2]];
        corners.push(axes.map((axis) => dot(axis, point) / scene.reach));
      }
      const depth = corners.reduce((sum, corner) => sum + corner[2], 0) / size;
      const color = hex && size > 2 ? shaded(hex, corners) : (hex ?? ink);
      if (depth > 1 - EYE_DISTANCE) pieces.push({ corners, depth, color, opacity, width, text });
    }
  }
  return pieces.sort((a, b) => b.depth - a.depth);
}

function drawLabels(context, labels, project, [width, height], paper) {
  Object.assign(context, { font: "600 13px sans-serif", textAlign: "center", globalAlpha: 1 });
  Object.assign(context, { textBaseline: "middle", strokeStyle: paper, lineWidth: 3 });
  const taken = [];
  for (const { corners, color, text } of labels) {
    const half = context.measureText(text).width / 2 + 2;
    let [x, y] = project(corners[0]);
    [x, y] = [clamp(x, half, width - half), clamp(y, 10, height - 10)];
    const step = y > height / 2 ? -LABEL_HEIGHT : LABEL_HEIGHT;
    const overlaps = ([u, v, h]) => Math.abs(u - x) < h + half && Math.abs(v - y) < LABEL_HEIGHT - 1;
    while (taken.some(overlaps)) y += step;
    taken.push([x, y, half]);
    context.fillStyle = color;
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

function drawScene(canvas, scene, orbit) {
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  if (!width) return;
  const pixels = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  // A software canvas: the same pixels everywhere, and no graphics context to lose.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.lineJoin = "round";

  const theme = getComputedStyle(canvas);
  const scale = (orbit.zoom * Math.min(width, height)) / 2;
  const project = ([x, y, z]) => {
    const size = (scale * EYE_DISTANCE) / Math.max(EYE_DISTANCE + z, 0.5);
    return [width / 2 + x * size, height / 2 - y * size];
  };
  const pieces = piecesOf(scene, orbit, theme.color);
  for (const { corners, color, opacity, width: thickness, text } of pieces) {
    if (text) continue;
    context.globalAlpha = opacity;
    context.fillStyle = context.strokeStyle = color;
    context.beginPath();
    if (corners.length === 1) context.arc(...project(corners[0]), thickness / 2, 0, 2 * Math.PI);
    else for (const corner of corners) context.lineTo(...project(corner));
    if (corners.length !== 2) context.fill();
    // A hairline round a solid face hides the seam with its neighbour.
    if (corners.length > 2) context.closePath();
    context.lineWidth = corners.length === 2 ? thickness : 0.6;
    context.lineCap = opacity < 1 ? "butt" : "round";
    if (corners.length === 2 || opacity === 1) context.stroke();
  }
  const labels = pieces.filter((piece) => piece.text);
  drawLabels(context, labels, project, [width, height], theme.backgroundColor);
}

function listenForOrbit(canvas, orbit, redraw) {
  const move = (yaw, pitch, zoom) => {
    orbit.yaw += yaw;
    orbit.pitch = clamp(orbit.pitch + pitch, -115, 90);
    orbit.zoom = clamp(orbit.zoom * zoom, 0.4, 6);
    redraw();
  };
  let last;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    move((event.clientX - last.clientX) / 2, (event.clientY - last.clientY) / 2, 1);
    last = event;
  };
  // Only once clicked, or with a pinch: otherwise the picture would trap a scroll down the page.
  canvas.addEventListener("wheel", (event) => {
    if (document.activeElement !== canvas && !event.ctrlKey) return;
    event.preventDefault();
    move(0, 0, Math.exp(-event.deltaY / 600));
  }, { passive: false });
  const keys = {
    ArrowLeft: [-6, 0, 1], ArrowRight: [6, 0, 1], ArrowUp: [0, -6, 1], ArrowDown: [0, 6, 1],
    "+": [0, 0, 1.15], "=": [0, 0, 1.15], "-": [0, 0, 1 / 1.15],
  };
  canvas.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    move(...keys[event.key]);
  };
}

function scenePanel(parent, orbit, redraw) {
  const figure = element("figure", "rotlib-scene", parent);
  const caption = element("figcaption", "", figure);
  const canvas = element("canvas", "", figure);
  Object.assign(canvas, { tabIndex: 0, role: "img" });
  canvas.title = "Drag, or use the arrow keys, to orbit. Click and scroll, or use + and −, to zoom.";
  canvas.dataset.lmSuppressShortcuts = "true";
  listenForOrbit(canvas, orbit, redraw);
  const reset = element("button", "", figure);
  reset.textContent = "Reset view";
  reset.onclick = canvas.ondblclick = () => {
    Object.assign(orbit, { yaw: 0, pitch: 0, zoom: 1 });
    redraw();
  };
  return (scene, _, alt) => {
    setText(caption, scene.title);
    canvas.ariaLabel = `${scene.title} ${alt}`.trim();
    drawScene(canvas, scene, orbit);
  };
}

function plotPanel(parent) {
  const figure = element("figure", "rotlib-plot", parent);
  const [image, cursor] = [element("img", "", figure), element("div", "rotlib-cursor", figure)];
  let shown;
  return (plot, jpeg, alt) => {
    // A data URL loads at once, where a blob's would take a trip through another process.
    if (jpeg !== shown) image.src = `data:image/jpeg;base64,${(shown = jpeg)}`;
    image.alt = `${plot.title}. ${alt}`;
    const [left, top, height] = (plot.cursor ?? [0, 0, 0]).map((part) => `${100 * part}%`);
    Object.assign(cursor.style, { left, top, height });
  };
}

function showReadouts(list, readouts) {
  while (list.children.length > 2 * readouts.length) list.lastChild.remove();
  readouts.flat().forEach((text, i) => {
    setText(list.children[i] ?? element("div", i % 2 ? "rotlib-value" : "rotlib-name", list), text);
  });
}

// ipywidgets gives a slider's handle no name for a screen reader.
function nameSliders(el) {
  for (const slider of el.closest(".rotlib-lab")?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector(".widget-label")?.textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
  }
}

function render({ model, el }) {
  const error = element("div", "rotlib-error", el);
  error.role = "alert";
  const body = element("div", "rotlib-view", el);
  const orbit = { yaw: 0, pitch: 0, zoom: 1 }; // shared, so that side-by-side scenes stay comparable
  let layout, panels, readouts;

  function redraw() {
    const { json, points } = model.get("frame");
    const frame = JSON.parse(json);
    const kinds = frame.panels.map((panel) => (panel.shapes ? scenePanel : plotPanel));
    if (layout !== (layout = kinds.map((kind) => kind.name).join())) {
      body.replaceChildren();
      panels = kinds.map((kind) => kind(body, orbit, redraw));
      readouts = element("div", "rotlib-readouts", body);
    }
    setText(error, model.get("error"));
    body.classList.toggle("rotlib-stale", Boolean(model.get("error")));
    const { buffer, byteOffset, byteLength } = points;
    let rest = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    frame.panels.forEach((panel, i) => {
      panels[i]({ ...panel, points: rest }, model.get("images")[i], model.get("alt"));
      rest = rest.subarray((panel.shapes ?? []).reduce((sum, [n, k]) => sum + 3 * n * k, 0));
    });
    // Last, or measuring a canvas would make the browser lay the page out twice.
    showReadouts(readouts, frame.readouts);
  }

  let queued = false; // one message may change all three
  const redrawOnce = () => {
    if (!queued) queueMicrotask(() => ((queued = false), redraw()));
    queued = true;
  };
  for (const name of ["frame", "images", "error"]) model.on(`change:${name}`, redrawOnce);
  const resized = new ResizeObserver(() => {
    redraw();
    nameSliders(el);
    model.set("density", clamp(devicePixelRatio, 1, 2));
    model.save_changes();
  });
  const themed = new MutationObserver(redraw);
  resized.observe(body);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  redraw();
  return () => [resized, themed].forEach((observer) => observer.disconnect());
}

export default { render };
