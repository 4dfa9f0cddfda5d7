// Drives a game's page in headless Chromium, whose sound goes to a private PulseAudio server.
// CHROMIUM names another browser binary. If FIREFOX names one, that is driven instead: see page/firefox.mjs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { browseWithFirefox } from "./page/firefox.mjs";

export const FIREFOX = process.env.FIREFOX;
const PATIENCE_MS = 180_000;

/** Asks `ready` again and again, and gives its first true answer. */
export async function until(what, ready) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
        const answer = await ready();
        if (answer) return answer;
    }
    assert.fail(`gave up waiting for ${what}`);
}

/** Programs with a home folder of their own, so that they leave the user's settings alone. */
class Programs {
    home = fs.mkdtempSync(path.join(os.tmpdir(), "kumiki-web-"));
    socket = path.join(this.home, "socket");
    #children = [];

    async start(program, args, stdio = "ignore", more = {}) {
        const { home, socket } = this;
        const env = {
            PATH: process.env.PATH, LANG: "C.UTF-8", HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${socket}`,
        };
        const child = spawn(program, args, { env: { ...env, ...more }, stdio });
        await once(child, "spawn");
        this.#children.unshift(child);
        return child;
    }

    async stop() {
        for (const child of this.#children) if (child.kill()) await once(child, "exit");
        // The browser's helpers write for a moment after it has gone. `rmSync` would not list a folder again.
        await fs.promises.rm(this.home, { recursive: true, maxRetries: 10 });
    }
}

/** Starts the sound server, and gives what it has heard so far. */
async function listen(programs) {
    await programs.start("pulseaudio", [
        "-n", "--exit-idle-time=-1", "--use-pid-file=no",
        "--load=module-null-sink sink_name=test norewinds=1",
        `--load=module-native-protocol-unix socket=${programs.socket} auth-anonymous=1`,
    ]);
    await until("pulseaudio", () => fs.existsSync(programs.socket));
    const heard = { samples: 0, peak: 0, rises: [] };
    let high = false;
    const format = ["--device=test.monitor", "--format=u8", "--channels=1", "--rate=44100", "--latency-msec=20"];
    const { stdout } = await programs.start("parec", format, ["ignore", "pipe", "inherit"]);
    stdout.on("data", (bytes) => {
        for (const byte of bytes) {
            const [sample, was] = [(byte - 128) / 128, high];
            high = sample > (was ? -0.125 : 0.125);
            if (high && !was) heard.rises.push(heard.samples);
            heard.peak = Math.max(heard.peak, Math.abs(sample));
            heard.samples++;
        }
    });
    await until("parec", () => heard.samples > 0);
    return heard;
}

async function serve(folder, faults) {
    const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
    const server = http.createServer(({ url }, response) => {
        fs.readFile(path.join(folder, path.basename(url)), (error, bytes) => {
            response.setHeader("cache-control", "no-store");
            const fault = faults.get(path.basename(url));
            if (fault) return fault(response, bytes);
            response.writeHead(error ? 404 : 200, { "content-type": types[path.extname(url)] ?? "" });
            response.end(bytes);
        });
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${server.address().port}/index.html`;
}

/** Opens a tab, and gives a function that sends it a DevTools command. Its events go to `notify`. */
async function browse(programs, notify, flags) {
    const browser = await programs.start(process.env.CHROMIUM ?? "chromium", [
        // Chromium refuses to start as root with its sandbox on.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        "--headless", "--remote-debugging-pipe", `--user-data-dir=${programs.home}/profile`,
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic", "--disable-dev-shm-usage",
        "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags, "about:blank",
    ], ["ignore", "ignore", "pipe", "pipe", "pipe"]);
    const [, , stderr, commands, replies] = browser.stdio;
    const waiting = [];
    let rest = "", complaints = "", sessionId;
    stderr.on("data", (text) => (complaints += text));
    const gone = new Promise((resolve) => {
        browser.on("exit", resolve);
        for (const pipe of [commands, replies]) pipe.on("error", resolve);
    }).then(() => ({ error: { message: `the browser has gone\n${complaints}` } }));
    replies.setEncoding("utf8").on("data", (text) => {
        const messages = (rest + text).split("\0");
        rest = messages.pop();
        for (const message of messages.map((json) => JSON.parse(json))) {
            if (message.id) waiting[message.id - 1](message);
            else notify(message);
        }
    });
    async function send(method, params) {
        const reply = new Promise((resolve) => {
            commands.write(`${JSON.stringify({ id: waiting.push(resolve), method, params, sessionId })}\0`);
        });
        const { result, error } = await Promise.race([reply, gone]);
        assert(!error, `${method}: ${error?.message}`);
        return result;
    }
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    await send("Runtime.enable");
    return send;
}

class Page {
    /** The lines of the console. */
    log = [];
    /** How many samples have reached the speakers, the loudest from 0 to 1, and where each loud wave rose. */
    heard;
    /** A folder for the test's own files, removed at the end. */
    scratch;
    /** By the name of a file, a function of the response and its bytes that serves it in some other way. */
    faults = new Map();
    #errors = [];
    #strict = true;
    #url;
    #send;

    static async start(programs, folder, { flags = [], ...screen }) {
        const page = new Page();
        page.scratch = programs.home;
        page.heard = await listen(programs);
        page.#url = await serve(folder, page.faults);
        page.#send = await (FIREFOX ? browseWithFirefox : browse)(programs, ({ method, params }) => {
            if (method === "Runtime.exceptionThrown" || params?.type === "error") page.#errors.push(params);
            if (method === "Runtime.consoleAPICalled") page.log.push(params.args.map((a) => a.value).join(" "));
        }, flags);
        await page.#send("Emulation.setDeviceMetricsOverride", { mobile: false, ...screen });
        if (screen.mobile) await page.#send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
        return page;
    }

    /** Sends a DevTools command. */
    send(method, params) {
        return this.#send(method, params);
    }

    /** Evaluates JavaScript in the page. Fails if the page has thrown or logged an error. */
    async run(expression) {
        const options = { expression, awaitPromise: true, returnByValue: true };
        const { result, exceptionDetails } = await this.#send("Runtime.evaluate", options);
        assert.deepEqual(exceptionDetails ?? (this.#strict ? this.#errors : []), []);
        return result.value;
    }

    /** Does `action`, and lets the page throw and log errors meanwhile. */
    async expectingErrors(action) {
        this.#strict = false;
        await action();
        await this.frames(3);
        [this.#strict, this.#errors] = [true, []];
    }

    /** Waits for the page's own message, and gives it. */
    says(pattern) {
        return until(`the page to say ${pattern}`, async () => {
            const text = await this.run(`document.querySelector("#kumiki-status:not([hidden])")?.innerText`);
            return pattern.test(text) && text;
        });
    }

    /** Starts to load the page afresh. */
    visit(url = this.#url) {
        return this.#send("Page.navigate", { url });
    }

    /** Loads the page afresh, and waits for the game. */
    async open() {
        await this.visit();
        await until("the game", () => this.run(`typeof wasm_exports === "object"`));
        await this.frames(3);
    }

    frames(count) {
        return this.run(`(async () => {
            for (let n = 0; n < ${count}; n++) await new Promise(requestAnimationFrame);
        })()`);
    }

    /** Waits for about so many of the game's ticks, of which a slow frame runs up to five. */
    ticks(count) {
        return this.run(`(async () => {
            for (let left = ${count}, before = await new Promise(requestAnimationFrame); left > 0; ) {
                const now = await new Promise(requestAnimationFrame);
                left -= Math.min((now - before) * 0.06, 5);
                before = now;
            }
        })()`);
    }

    /** Keeps a key down while `meanwhile` runs. `code` is a `KeyboardEvent.code`. */
    async hold(code, meanwhile) {
        await this.#send("Input.dispatchKeyEvent", { type: "keyDown", code });
        await meanwhile();
        await this.#send("Input.dispatchKeyEvent", { type: "keyUp", code });
    }

    async tap(code) {
        await this.hold(code, () => {});
        await this.frames(3);
    }

    async tapWithControl(code) {
        await this.hold("ControlLeft", async () => {
            for (const type of ["keyDown", "keyUp"]) await this.#send("Input.dispatchKeyEvent", { type, code, modifiers: 2 });
        });
        await this.frames(3);
    }

    loseContext() {
        return this.run(`gl.getExtension("WEBGL_lose_context").loseContext()`);
    }

    /** Whether the speakers fall silent, once what is on its way to them has played. */
    async isSilent() {
        await this.listenFor(1.5);
        this.heard.peak = 0;
        await this.listenFor(0.5);
        return this.heard.peak === 0;
    }

    /** Puts these fingers on the screen, each `{ id, x, y }`, moves them, or lifts them. */
    async touch(phase, ...touchPoints) {
        await this.#send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints });
        await this.frames(3);
    }

    /** Keeps another tab in front while `meanwhile` runs. */
    async hide(meanwhile) {
        const { targetId } = await this.#send("Target.createTarget", { url: "about:blank" });
        await until("the page to be hidden", () => this.run("document.hidden"));
        await meanwhile();
        await this.#send("Target.closeTarget", { targetId });
        await this.#send("Page.bringToFront");
    }

    listenFor(seconds) {
        const enough = this.heard.samples + seconds * 44_100;
        return until("the sound server", () => this.heard.samples >= enough);
    }

    /** Does `action`, and gives the next line of the console that matches `pattern`. */
    async logged(action, pattern) {
        const from = this.log.length;
        await action();
        return until(`${pattern} in the console`, async () => {
            await this.frames(3);
            return this.log.slice(from).find((line) => pattern.test(line));
        });
    }

    /** Drops a file on the page, as from a file manager. */
    async drop(file) {
        const data = { items: [], files: [path.resolve(file)], dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"]) {
            await this.#send("Input.dispatchDragEvent", { type, x: 10, y: 10, data });
        }
    }

    /** A PNG in base 64, of the whole page or of `{ x, y, width, height }`. */
    async look(area) {
        return (await this.#send("Page.captureScreenshot", { clip: area && { ...area, scale: 1 } })).data;
    }

    async saveScreenshot(file) {
        fs.writeFileSync(file, await this.look(), "base64");
    }

    stored(key) {
        return this.run(`localStorage.getItem(${JSON.stringify(key)})`);
    }
}

/**
 * Serves `folder`, lends `play` a page for it, and tidies up.
 * `screen` is `{ width, height, deviceScaleFactor }`, with `mobile: true` for a touch screen,
 * and any `flags` for Chromium.
 */
export async function withPage(folder, screen, play) {
    assert(fs.existsSync(path.join(folder, "index.html")), `there is no index.html in ${folder}`);
    const programs = new Programs();
    try {
        const page = await Page.start(programs, folder, screen);
        await play(page);
        await page.frames(1);
    } finally {
        await programs.stop();
    }
}
