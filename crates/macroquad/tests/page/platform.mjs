// Plays probe.rs in browsers that lack something, in a frame, with odd gamepads, and on a phone.
// Usage: node platform.mjs PAGE_FOLDER [SCREENSHOT_FOLDER]
import assert from "node:assert/strict";
import path from "node:path";

import { until, withPage } from "../browser.mjs";

const [folder, screenshots] = process.argv.slice(2);

/** Opens the game with `script` run before all of its own. */
async function openAfter(page, script) {
    page.faults.set("index.html", (response, html) => response.end(`${html}`.replace("<title>", `<script>${script}</script><title>`)));
    await page.open();
    page.faults.clear();
}

async function stillPlays(page) {
    await page.logged(() => page.tap("KeyW"), /^key W/);
    assert(await page.run(`document.getElementById("kumiki-status").hidden`));
}

async function typingInAFrameWithoutTheFocus(page) {
    page.faults.set("host.html", (response) => response.end(`<!doctype html><link rel="icon" href="data:,">
        <input id="comment"><iframe src="index.html"></iframe>`));
    await page.open();
    const host = await page.run(`new URL("host.html", location).href`);
    await page.logged(() => page.visit(host), /^broken/);
    page.faults.clear();
    await page.run("frames[0].glcanvas.focus()");
    await page.logged(() => page.run("comment.focus()"), /^lost focus/);
    // A real key would go to the host. This makes the game ask for text, as a timer or a pad might.
    const askForText = () => page.run(`for (const type of ["keydown", "keyup"]) {
        frames[0].glcanvas.dispatchEvent(new KeyboardEvent(type, { code: "F2" }));
    }`);
    await page.logged(askForText, /^key F2/);
    await until("the prompt", () => page.run(`frames[0].document.activeElement.tagName === "INPUT"`));
    await page.send("Input.insertText", { text: "Kit" });
    await page.frames(3);
    assert.equal(await page.logged(() => page.tap("Enter"), /^text/), `text "Kit"`);
}

async function fullScreen(page) {
    const state = () => page.logged(() => page.tap("KeyH"), /^full screen/);
    await page.open();
    for (const wanted of [true, false]) {
        await page.tap("KeyG");
        await until("the change", async () => (await state()) === `full screen true ${wanted}`);
        await until("the browser", () => page.run(`Boolean(document.fullscreenElement) === ${wanted}`));
    }
    const asOnAnIphone = `delete Element.prototype.requestFullscreen;
        for (const name of ["exitFullscreen", "fullscreenElement", "fullscreenEnabled"]) delete Document.prototype[name];`;
    const refusing = `Element.prototype.requestFullscreen = () => Promise.reject(new TypeError("refused"));`;
    for (const [script, has] of [[asOnAnIphone, false], [refusing, true]]) {
        await openAfter(page, script);
        await page.logged(() => page.tap("KeyG"), /^key G/);
        await page.ticks(5);
        assert.equal(await state(), `full screen ${has} false`);
        await stillPlays(page);
    }
}

async function noWebAudio(page) {
    for (const script of ["delete window.AudioContext", `AudioContext = function () { throw new Error("no device"); }`]) {
        await openAfter(page, script);
        for (const key of ["KeyN", "KeyL", "KeyI", "KeyP", "KeyP"]) await page.logged(() => page.tap(key), /^key/);
        await stillPlays(page);
        assert(await page.isSilent());
    }
}

/** A headless browser has no shortcuts of its own, so this sees that the key is left to it. */
async function f5(page) {
    await openAfter(page, `var seen = {}; addEventListener("keydown", (event) => (seen[event.code] = event), true);`);
    for (const before of ["KeyW", "F2"]) {
        await page.logged(() => page.tap(before), /^key/);
        for (const code of ["F5", "F6"]) await page.tap(code);
        assert.deepEqual(await page.run("[seen.F5.defaultPrevented, seen.F6.defaultPrevented]"), [false, true]);
    }
}

async function oddGamepad(page) {
    // Triggers rest at one end of axes 2 and 5, and a hat beyond the end of the last.
    const rest = [0, 0, -1, 0, 0, 1, 9 / 7];
    const from = page.log.length;
    await openAfter(page, `var pad = { index: 0, connected: true, mapping: "", axes: [${rest}],
        buttons: Array.from({ length: 19 }, () => ({ value: 0 })) };
        navigator.getGamepads = () => [pad];`);
    await page.ticks(10);
    await page.logged(() => page.tap("KeyW"), /^key W/);
    const pushes = [
        ...Array.from({ length: 19 }, (_, n) => [`buttons[${n}].value`, 1, 0]),
        ...rest.slice(0, 6).flatMap((at, n) => [-1, 1].filter((end) => end !== at).map((end) => [`axes[${n}]`, end, at])),
        ...[-1, -3 / 7, 1 / 7, 5 / 7].map((way) => ["axes[6]", way, rest[6]]),
    ];
    for (const [control, pushed, back] of pushes) {
        await page.logged(() => page.run(`pad.${control} = ${pushed}`), /^key/);
        await page.run(`pad.${control} = ${back}`);
        await page.ticks(3);
    }
    const keys = page.log.slice(from).filter((line) => line.startsWith("key")).map((line) => line.slice(4));
    assert.equal(keys.shift(), "W", "at rest it presses nothing");
    assert.deepEqual([keys.length, new Set(keys).size], [pushes.length, pushes.length], `${keys}`);
    assert.deepEqual([keys[0], keys[19], ...keys.slice(-4)], ["PadSouth", "LeftStickLeft", "PadUp", "PadRight", "PadDown", "PadLeft"]);
}

async function touchControls(page, { width, height }, [stick, jump]) {
    await page.open();
    const at = (id, [x, y]) => ({ id, x, y });
    assert.match(await page.logged(() => page.touch("Start", at(0, [width / 2, height / 2])), /^pressed/), /click at Some\(\[1(60|59)\.\d+, (90|89)\./);
    await page.touch("End");
    const from = page.log.length;
    await page.touch("Start", at(1, stick));
    assert.match(await page.logged(() => page.touch("Move", at(1, jump)), /^steering/), /\[1\.0/);
    await page.touch("Move", at(1, stick));
    await page.ticks(5);
    assert(!page.log.slice(from).some((line) => line.startsWith("pressed")), "a thumb on the stick only steers");
    assert.match(await page.logged(() => page.touch("Start", at(1, stick), at(2, jump)), /^pressed/), /jump/);
    if (screenshots) await page.saveScreenshot(path.join(screenshots, `touch-${width}.png`));
}

await withPage(folder, { width: 400, height: 300, deviceScaleFactor: 1 }, async (page) => {
    for (const check of [typingInAFrameWithoutTheFocus, fullScreen, noWebAudio, f5, oddGamepad]) await check(page);
});
for (const [width, height, ...thumbs] of [[390, 844, [97, 724], [336, 724]], [844, 390, [37, 270], [806, 307]]]) {
    const screen = { width, height, deviceScaleFactor: 1, mobile: true };
    await withPage(folder, screen, (page) => touchControls(page, screen, thumbs));
}
console.log("typing in a frame, full screen or none, no Web Audio, F5, an odd gamepad and touch controls work");
