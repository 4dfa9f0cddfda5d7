// Drives Firefox through WebDriver BiDi, and answers those DevTools commands that playing by keys takes.
// `scripts/check-firefox` runs the games' tests through it.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

const PREFERENCES = { "network.dns.disabled": true, "network.proxy.type": 0, "webgl.force-enabled": true };
/** WebDriver's characters for the keys that type none. */
const KEYS = {
    Enter: "\uE006", ControlLeft: "\uE009", Escape: "\uE00C", Space: " ", Comma: ",", Period: ".",
    F1: "\uE031", F2: "\uE032", F3: "\uE033", F6: "\uE036", F9: "\uE039",
    ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015",
};

async function connect(programs) {
    const profile = path.join(programs.home, "profile");
    fs.mkdirSync(profile);
    const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    fs.writeFileSync(path.join(profile, "user.js"), lines.join(""));
    const { FIREFOX, DISPLAY, XAUTHORITY } = process.env;
    const flags = ["--profile", profile, "--no-remote", "--remote-debugging-port=0", "about:blank"];
    const browser = await programs.start(FIREFOX, flags, ["ignore", "ignore", "pipe"], { DISPLAY, XAUTHORITY });
    let said = "";
    const address = await new Promise((resolve, reject) => {
        browser.on("exit", () => reject(new Error(`the browser has gone\n${said}`)));
        browser.stderr.on("data", (text) => {
            const found = /ws:\/\/\S+(?=\s)/.exec((said += text));
            if (found) resolve(found[0]);
        });
    });
    const socket = new WebSocket(`${address}/session`);
    await once(socket, "open");
    return socket;
}

export async function browseWithFirefox(programs, notify) {
    const socket = await connect(programs);
    const waiting = [];
    const gone = once(socket, "close").then(() => ({ error: "the browser has gone" }));
    socket.onmessage = ({ data }) => {
        const { id, params, ...reply } = JSON.parse(data);
        if (id) waiting[id - 1](reply);
        else notify({ method: "Runtime.consoleAPICalled", params: { type: params.level, args: [{ value: params.text }] } });
    };
    async function send(method, params) {
        const reply = new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve), method, params })));
        const { result, error, message } = await Promise.race([reply, gone]);
        assert(!error, `${method}: ${error} ${message}`);
        return result;
    }
    const { capabilities } = await send("session.new", { capabilities: {} });
    console.log(`Firefox ${capabilities.browserVersion}`);
    await send("session.subscribe", { events: ["log.entryAdded"] });
    const [{ context }] = (await send("browsingContext.getTree", {})).contexts;

    async function evaluate({ expression }) {
        const { result, exceptionDetails } = await send("script.evaluate", {
            expression: `Promise.resolve((0, eval)(${JSON.stringify(expression)})).then((value) => JSON.stringify({ value }))`,
            target: { context },
            awaitPromise: true,
        });
        return { exceptionDetails, result: result && JSON.parse(result.value) };
    }

    const commands = {
        "Runtime.evaluate": evaluate,
        "Page.navigate": ({ url }) => send("browsingContext.navigate", { context, url, wait: "interactive" }),
        "Page.captureScreenshot": ({ clip }) =>
            send("browsingContext.captureScreenshot", { context, clip: clip && { ...clip, type: "box" } }),
        "Emulation.setDeviceMetricsOverride": ({ width, height, deviceScaleFactor }) =>
            send("browsingContext.setViewport", { context, viewport: { width, height }, devicePixelRatio: deviceScaleFactor }),
        "Input.dispatchKeyEvent": ({ type, code }) => {
            const actions = [{ type, value: KEYS[code] ?? code.replace("Key", "").toLowerCase() }];
            return send("input.performActions", { context, actions: [{ type: "key", id: "keys", actions }] });
        },
        // WebDriver cannot drag a file in, so the page makes the event itself.
        "Input.dispatchDragEvent": ({ type, data: { files: [file] } }) => type === "drop" && evaluate({
            expression: `{
                const dataTransfer = new DataTransfer();
                const bytes = Uint8Array.from(atob("${fs.readFileSync(file, "base64")}"), (c) => c.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], ${JSON.stringify(path.basename(file))}));
                canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
            }`,
        }),
    };
    return (method, params) => (commands[method] ?? assert.fail(`${method} is not done for Firefox`))(params);
}
