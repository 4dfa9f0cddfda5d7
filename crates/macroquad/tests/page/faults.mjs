// Serves the page of probe.rs badly, breaks it in play, and checks what the player is told.
// Usage: node faults.mjs PAGE_FOLDER
import assert from "node:assert/strict";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { until, withPage } from "../browser.mjs";

const folder = process.argv[2];
const SCREEN = { width: 400, height: 300, deviceScaleFactor: 1 };
const SAVED = "probe/saved-ticks";

const answer = (status) => (response) => response.writeHead(status).end();
const edited = (edit) => (response, bytes) => response.end(edit(bytes));
const half = (bytes) => bytes.subarray(0, bytes.length >> 1);

async function withFault(page, file, fault, check) {
    page.faults.set(file, fault);
    await check();
    page.faults.clear();
}

async function badDownloads(page) {
    const hangUp = (response, bytes) => {
        response.writeHead(200, { "content-length": bytes.length }).write(half(bytes), () => response.destroy());
    };
    for (const [file, fault, message] of [
        ["game.wasm", answer(404), /game\.wasm .* answered 404/],
        ["game.wasm", answer(500), /game\.wasm .* answered 500/],
        ["game.wasm", (response) => response.destroy(), /game\.wasm could not be downloaded\. Check the connection/],
        ["game.wasm", hangUp, /download of game\.wasm was cut short/],
        ["game.wasm", edited(half), /game\.wasm is damaged, cut short/],
        ["kumiki.js", answer(404), /^kumiki\.js is missing/],
        ["kumiki.js", edited((js) => `${js}`.replace(/VERSION = \d+/, "VERSION = 99")), /of different versions/],
        ["mq_js_bundle.js", answer(404), /^mq_js_bundle\.js is missing/],
    ]) {
        await withFault(page, file, fault, () => page.visit().then(() => page.says(message)));
    }
    await page.visit(pathToFileURL(path.resolve(folder, "index.html")).href);
    await page.says(/Serve this folder over HTTP/);
}

async function plays(page) {
    await page.open();
    await page.logged(() => page.tap("KeyW"), /^key W/);
    assert(await page.run(`document.getElementById("kumiki-status").hidden`));
}

async function oddServers(page) {
    for (const [headers, encode] of [
        [{ "content-type": "application/octet-stream" }, (bytes) => bytes],
        [{ "content-encoding": "gzip" }, gzipSync],
    ]) {
        const serve = (response, bytes) => response.writeHead(200, headers).end(encode(bytes));
        await withFault(page, "game.wasm", serve, () => plays(page));
    }
}

async function slowDownload(page) {
    let finish;
    const stall = (response, bytes) => {
        response.writeHead(200, { "content-length": bytes.length }).write(half(bytes));
        finish = () => response.end(bytes.subarray(half(bytes).length));
    };
    await withFault(page, "game.wasm", stall, async () => {
        await page.visit();
        await until("half a bar", () => page.run(`document.querySelector("progress")?.value.toFixed(2) === "0.50"`));
        await page.says(/^Loading .*: [\d.]+ of [\d.]+ MB/);
        await page.says(/download of game\.wasm has stalled.*Reload/s);
        await page.logged(finish, /^broken/);
        assert(await page.run(`document.getElementById("kumiki-status").hidden`), "it may come after all");
    });
    for (const file of ["game.wasm", "kumiki.js"]) {
        let unanswered;
        await withFault(page, file, (response) => (unanswered = response), async () => {
            await page.visit();
            await page.says(/has stalled/);
        });
        await page.logged(() => page.run(`document.querySelector("button").click()`).then(() => page.listenFor(2)), /^broken/);
        unanswered.destroy();
    }
}

/** Pages that were written for the first release have only a canvas and the scripts. */
async function pagesOfOnesOwn(page) {
    const own = (...scripts) => edited(() => `<!doctype html><link rel="icon" href="data:,">
        <canvas id="glcanvas" tabindex="1"></canvas><script>var register_plugin;</script>
        ${scripts.map((script) => `<script src="${script}"></script>`).join("")}<script>load("game.wasm");</script>`);
    await withFault(page, "index.html", own("mq_js_bundle.js", "kumiki.js"), () => plays(page));
    await withFault(page, "index.html", own("mq_js_bundle.js"), () => page.expectingErrors(() => {
        return page.logged(() => page.visit(), /the page must load the kumiki\.js/);
    }));
}

async function lostContext(page) {
    await plays(page);
    await page.tap("KeyL");
    assert(!(await page.isSilent()));
    await page.run("localStorage.clear()");
    await page.loseContext();
    await page.says(/WebGL context was lost.*has been kept/);
    assert.notEqual(await page.stored(SAVED), null, "the game has saved");
    assert(await page.isSilent());
    await page.logged(() => page.run(`document.querySelector("button").click()`).then(() => page.listenFor(2)), /^broken/);
}

async function noFalseComfort(page) {
    const fillStorage = () => page.run(`localStorage.clear();
        for (let size = 1 << 23; size >= 1; size >>= 1) {
            try {
                localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
            } catch {}
        }`);
    for (const spoil of [fillStorage, () => page.tap("KeyQ")]) {
        await plays(page);
        // An earlier save that went well says nothing of this one.
        await page.logged(() => page.hide(() => {}), /^lost focus/);
        await spoil();
        await page.loseContext();
        assert.doesNotMatch(await page.says(/WebGL context was lost.*may not have been saved/), /kept/);
        await page.run("localStorage.clear()");
    }
}

async function endings(page) {
    await plays(page);
    await page.expectingErrors(() => page.tap("F3").then(() => page.says(/crashed: .*probe\.rs.*asked to panic/s)));
    await page.tap("KeyW");
    await plays(page);
    await page.tap("F4");
    await page.says(/^The game has ended/);
}

await withPage(folder, SCREEN, async (page) => {
    for (const check of [badDownloads, oddServers, slowDownload, pagesOfOnesOwn, lostContext, noFalseComfort, endings]) await check(page);
});
await withPage(folder, { ...SCREEN, flags: ["--disable-3d-apis"] }, async (page) => {
    await page.visit();
    await page.says(/needs WebGL/);
});
console.log("bad downloads, no WebGL, a lost context and a panic are each named, and odd servers work");
