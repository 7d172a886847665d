// viewer.mjs TOOLS CHROMIUM RECORDINGS PICTURES, as .ci/viewer calls it.
// A recording passes if the viewer has all of its timeline, complains of nothing, and draws a colour that only its data has.
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [tools, executablePath, recordings, pictures] = process.argv.slice(2);
const SIZE = { width: 1200, height: 720 };
const PATIENCE_MS = 90_000;
const PATH_ORANGE = [255, 170, 0];
const CUBE_MAGENTA = [255, 0, 255];
const CASES = [
  { name: "poses", timeline: "timestamp", seconds: 5.95, colour: PATH_ORANGE },
  { name: "episode", timeline: "timestamp", seconds: 2.9, colour: CUBE_MAGENTA },
  { name: "bag", timeline: "log_time", seconds: 2.95, colour: CUBE_MAGENTA },
];
// What any machine without a graphics card prints.
const ABOUT_THE_MACHINE = /software rasterizer|GL Driver|viewport command/i;

/** The viewer's own files, and the recordings, by the paths that the page asks for. */
async function files() {
  const viewer = join(tools, "node_modules/@rerun-io/web-viewer");
  const all = new Map([
    ["/", ["text/html", "<link rel=icon href=data:,><body style=margin:0>"]],
    ["/index.js", ["text/javascript", await readFile(join(viewer, "index.js"))]],
    ["/re_viewer", ["text/javascript", await readFile(join(viewer, "re_viewer.js"))]],
    ["/re_viewer_bg.wasm", ["application/wasm", await readFile(join(viewer, "re_viewer_bg.wasm"))]],
  ]);
  for (const { name } of CASES) {
    all.set(`/${name}.rrd`, ["application/octet-stream", await readFile(join(recordings, `${name}.rrd`))]);
  }
  return all;
}

async function start({ name, width, height }) {
  const { WebViewer } = await import("/index.js");
  window.viewer = new WebViewer();
  await viewer.start(null, document.body, { width: `${width}px`, height: `${height}px`, render_backend: "webgl", hide_welcome_screen: true });
  const bytes = await (await fetch(`/${name}.rrd`)).arrayBuffer();
  viewer.open_channel(name).send_rrd(new Uint8Array(bytes));
}

/** Stops two thirds along a timeline, and returns its length in seconds. Null until it has loaded. */
function seek(timeline) {
  const id = viewer.get_active_recording_id();
  const range = id && viewer.get_time_range(id, timeline);
  if (!range) return null;
  viewer.set_playing(id, false);
  viewer.set_current_time(id, timeline, Math.round(range.min + ((range.max - range.min) * 2) / 3));
  return (range.max - range.min) / 1e9;
}

async function pixelsOf({ png, colour }) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (colour.every((channel, i) => Math.abs(data[at + i] - channel) < 40)) count++;
  }
  return count;
}

async function problemsOf(page, { name, timeline, seconds, colour }) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (line) => {
    if (/error|warning/.test(line.type()) && !ABOUT_THE_MACHINE.test(line.text())) problems.push(line.text());
  });
  await page.evaluate(start, { name, ...SIZE });
  let length = null;
  let drawn = 0;
  // Twice in a row, so that the picture is of the time that was sought.
  for (const end = Date.now() + PATIENCE_MS; drawn < 2 && Date.now() < end; await sleep(500)) {
    length = await page.evaluate(seek, timeline);
    if (length === null) continue;
    const png = await page.screenshot({ timeout: PATIENCE_MS });
    await writeFile(join(pictures, `rerun-${name}.png`), png);
    drawn = (await page.evaluate(pixelsOf, { png: png.toString("base64"), colour })) > 500 ? drawn + 1 : 0;
  }
  if (!(Math.abs(length - seconds) < 0.001)) problems.push(`${timeline} is ${length} s long, not ${seconds}`);
  if (drawn < 2) problems.push(`nothing was drawn in rgb(${colour})`);
  return problems;
}

const served = await files();
const server = createServer(({ url }, response) => {
  const [type, body] = served.get(url) ?? ["text/plain", ""];
  response.writeHead(200, { "Content-Type": type }).end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const home = `http://127.0.0.1:${server.address().port}/`;
const browser = await createRequire(join(tools, "/"))("playwright-core").chromium.launch({
  executablePath,
  args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-quic", "--disable-background-networking"],
});
try {
  for (const each of CASES) {
    const page = await browser.newPage({ viewport: SIZE });
    await page.route((url) => !url.href.startsWith(home), (route) => route.abort());
    await page.goto(home);
    const problems = await problemsOf(page, each);
    await page.close();
    console.log(`${each.name}.rrd: ${problems.length ? problems.join("\n  ") : "drawn"}`);
    if (problems.length) process.exitCode = 1;
  }
} finally {
  await browser.close();
  server.close();
}
