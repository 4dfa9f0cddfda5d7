// Plays the meteors example in headless Chromium, and checks its keys, sound and storage.
// Usage: node web.mjs PAGE_FOLDER [SCREENSHOT.png]. CHROMIUM names another browser binary.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, screenshot] = process.argv.slice(2);
const SAVED = "kumiki-meteors/saved-best";
const GUN = { x: 0, y: 575, width: 480, height: 20, scale: 1 };
const STATUS = { x: 0, y: 605, width: 480, height: 35, scale: 1 };

const home = fs.mkdtempSync(path.join(os.tmpdir(), "kumiki-web-"));
const socket = path.join(home, "socket");
const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${socket}` };
const children = [];
function start(program, args, stdio = "ignore") {
    children.unshift(spawn(program, args, { env, stdio }));
    return children[0];
}

async function until(what, ready) {
    for (let tries = 0; !(await ready()); tries++) {
        assert(tries < 2400, `gave up waiting for ${what}`);
        await sleep(50);
    }
}

/** Starts a private sound server, and gives what it has heard so far. */
async function listen() {
    start("pulseaudio", [
        "-n", "--exit-idle-time=-1", "--use-pid-file=no",
        "--load=module-null-sink sink_name=test norewinds=1",
        `--load=module-native-protocol-unix socket=${socket} auth-anonymous=1`,
    ]);
    await until("pulseaudio", () => fs.existsSync(socket));
    const heard = { samples: 0, peak: 0 };
    const format = ["--device=test.monitor", "--format=u8", "--latency-msec=20"];
    start("parec", format, ["ignore", "pipe", "inherit"]).stdout.on("data", (bytes) => {
        heard.samples += bytes.length;
        heard.peak = bytes.reduce((peak, byte) => Math.max(peak, Math.abs(byte - 128) / 128), heard.peak);
    });
    await until("parec", () => heard.samples > 0);
    return heard;
}

async function serve() {
    const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
    const server = http.createServer(({ url }, response) => {
        fs.readFile(path.join(folder, path.basename(url)), (error, bytes) => {
            response.writeHead(error ? 404 : 200, { "content-type": types[path.extname(url)] ?? "" });
            response.end(bytes);
        });
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${server.address().port}/index.html`;
}

/** Opens a tab, and gives a function that sends it a DevTools command. */
async function browse(errors) {
    const { stdio } = start(process.env.CHROMIUM ?? "chromium", [
        "--headless", "--no-sandbox", "--remote-debugging-pipe", `--user-data-dir=${home}/profile`,
        "--disable-background-networking", "--disable-component-update", "--no-first-run",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-dev-shm-usage",
        "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "about:blank",
    ], ["ignore", "ignore", "ignore", "pipe", "pipe"]);
    const waiting = [];
    let rest = "", sessionId;
    stdio[4].setEncoding("utf8").on("data", (text) => {
        const messages = (rest + text).split("\0");
        rest = messages.pop();
        for (const { id, method, params, result, error } of messages.map((json) => JSON.parse(json))) {
            if (id) waiting[id - 1](error ? Promise.reject(new Error(error.message)) : result);
            if (method === "Runtime.exceptionThrown" || params?.type === "error") errors.push(params);
        }
    });
    const send = (method, params) => new Promise((resolve) => {
        stdio[3].write(`${JSON.stringify({ id: waiting.push(resolve), method, params, sessionId })}\0`);
    });
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    await send("Runtime.enable");
    const size = { width: 480, height: 640, deviceScaleFactor: 2, mobile: false };
    await send("Emulation.setDeviceMetricsOverride", size);
    return send;
}

async function play() {
    const errors = [];
    const [heard, url, send] = [await listen(), await serve(), await browse(errors)];
    const run = async (expression) =>
        (await send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;
    const frames = (count) =>
        run(`(async () => { for (let n = 0; n < ${count}; n++) await new Promise(requestAnimationFrame); })()`);
    const look = async (clip) => (await send("Page.captureScreenshot", { clip })).data;
    const item = (key) => run(`localStorage.getItem("${key}")`);
    async function open() {
        await send("Page.navigate", { url });
        await until("the game", () => {
            assert.deepEqual(errors, []);
            return run(`typeof wasm_exports === "object"`);
        });
        await frames(3);
    }
    async function tap(code, key) {
        for (const type of ["keyDown", "keyUp"]) await send("Input.dispatchKeyEvent", { type, code, key });
        await frames(3);
    }

    await open();
    const [gun, noBest] = [await look(GUN), await look(STATUS)];
    await tap("ArrowRight", "ArrowRight");
    assert.notEqual(await look(GUN), gun, "an arrow key moves the gun");
    assert.equal(await run("glcanvas.width"), 960, "the canvas has the display's resolution");

    // The first meteor falls straight at the gun, and one that is missed ends the round.
    await open();
    assert.equal(heard.peak, 0, "all is silent before a hit");
    await tap("Space", " ");
    await until("the sound of a hit", () => heard.peak > 0.1);
    await until("the best score to be saved", () => item(SAVED));
    assert.equal((await item(SAVED)).slice(8), "\x01\0\0\0");
    if (screenshot) fs.writeFileSync(screenshot, await look(), "base64");

    await open();
    assert.notEqual(await look(STATUS), noBest, "the best score comes back");

    await run(`localStorage.setItem("${SAVED}", "damaged")`);
    await open();
    assert.equal(await look(STATUS), noBest, "the game starts without a damaged score");
    assert.equal(await item("kumiki-meteors/damaged-best.1"), "damaged");
    assert.deepEqual(errors, []);
    console.log(`keys, sound (peak ${heard.peak.toFixed(2)}) and storage work`);
}

try {
    await play();
} finally {
    for (const child of children) if (child.kill()) await once(child, "exit");
    fs.rmSync(home, { recursive: true, maxRetries: 10 });
}
