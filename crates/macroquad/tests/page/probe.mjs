// Plays probe.rs in headless Chromium, and checks the browser's side of sound and input.
// Usage: node probe.mjs PAGE_FOLDER
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { until, withPage } from "../browser.mjs";

const RATE = 44_100;
const WAVES = 220;
const SAVED = "probe/saved-ticks";

/** Gives the rises of the waves that are heard while `action` runs and the pipes drain. */
async function hear(page, action) {
    const from = page.heard.rises.length;
    await action();
    await page.listenFor(0.4);
    return page.heard.rises.slice(from);
}

const waveLengths = (rises) => rises.slice(1).map((at, n) => at - rises[n]);

/** From the waves of the usual length, since a busy machine can leave gaps. */
function hertz(rises) {
    const lengths = waveLengths(rises).sort((a, b) => a - b);
    const usual = lengths.filter((length) => Math.abs(length - lengths[lengths.length >> 1]) <= 3);
    return (usual.length * RATE) / usual.reduce((sum, length) => sum + length, 0);
}

async function formats(page) {
    await until("the broken file to fail", () => page.log.includes("broken Failed"));
    await page.tap("Space");
    for (let count = 0; count < 10; count++) {
        const rises = await hear(page, () => page.logged(() => page.tap("KeyN"), /^ended/));
        const name = page.log.findLast((line) => line.startsWith("playing"));
        console.log(`${name}: ${hertz(rises).toFixed(1)} Hz for ${(rises.length / hertz(rises)).toFixed(3)} s`);
        assert(Math.abs(hertz(rises) - 440) < 1 && Math.abs(rises.length - WAVES) <= 2, name);
    }
}

async function oddOggs(page) {
    // The probe has played ten sounds, and so starts with the second of the three.
    for (const halves of [1, 2, 1]) {
        const rises = await hear(page, () => page.logged(() => page.tap("KeyJ"), /^ended/));
        const name = page.log.findLast((line) => line.startsWith("playing"));
        assert(Math.abs(rises.length - WAVES * halves) <= 3, `${name}: ${rises.length} waves`);
    }
    const rises = await hear(page, () => page.tap("KeyI").then(() => page.listenFor(4)));
    const lengths = waveLengths(rises);
    const waves = (hertz) => lengths.filter((length) => Math.abs((length * hertz) / RATE - 1) < 0.1).length;
    assert(Math.abs(waves(880) - 440) < 10, `the intro plays once, not for ${waves(880)} waves`);
    assert(waves(440) > 4 * WAVES && waves(220) < 5, "the marked part repeats, and what follows it is not played");
    await page.logged(() => page.tap("KeyF"), /^ended/);
    await page.listenFor(1);
}

async function mixing(page) {
    const after = async (key) => {
        await page.tap(key);
        await page.listenFor(1);
        return hear(page, () => {});
    };
    assert(Math.abs(hertz(await after("KeyL")) - 440) < 1, "music loops");
    assert.equal((await after("KeyP")).length, 0, "a pause is silent");
    assert.equal((await after("Space")).length, 0, "a key does not end the pause");
    assert((await after("KeyP")).length > 0, "music goes on after a pause");
    assert.equal((await after("KeyM")).length, 0, "music has a volume of its own");
    await page.tap("KeyM");
    assert(Math.abs(hertz(await after("KeyO")) - 880) < 3, "a pitch of 2 is an octave up");
    assert.equal((await after("KeyF")).length, 0, "a fade ends in silence");
}

async function keysAndText(page) {
    const keys = { Slash: "Slash", Quote: "Apostrophe", Backquote: "GraveAccent", KeyW: "W", ArrowUp: "Up" };
    for (const [code, name] of Object.entries(keys)) {
        assert.equal(await page.logged(() => page.tap(code), /^key/), `key ${name}`);
    }
    assert.equal(await page.logged(() => page.tapWithControl("KeyW").then(() => page.tap("KeyA")), /^key [WA]/), "key A");
    const wheel = { type: "mouseWheel", x: 9, y: 9, deltaX: 0, deltaY: 200 };
    assert.match(await page.logged(() => page.send("Input.dispatchMouseEvent", wheel), /^wheel/), /0\.0, 2\.0/);

    const type = async (code, text, windowsVirtualKeyCode) => {
        await page.send("Input.dispatchKeyEvent", { type: "keyDown", code, text, windowsVirtualKeyCode });
        await page.send("Input.dispatchKeyEvent", { type: "keyUp", code });
    };
    // The probe obeys only one key in a tick, so F2 and Enter wait until the typing before them has been seen.
    await type("KeyX", "x");
    await page.frames(3);
    await page.logged(() => page.tap("F2"), /^key F2/);
    await page.frames(3);
    for (const key of [["KeyW", "ц"], ["Space", " "], ["Slash", "?"], ["KeyA", "a"], ["Backspace", "", 8]]) await type(...key);
    await page.send("Input.imeSetComposition", { text: "くみ", selectionStart: 2, selectionEnd: 2 });
    await page.send("Input.insertText", { text: "組" });
    await page.frames(3);
    assert.equal(await page.logged(() => page.tap("Enter"), /^text/), `text "ц ?組"`);
    await page.frames(3);
    assert.equal(await page.logged(() => page.tap("KeyW"), /^key/), "key W");
}

async function droppedFiles(page) {
    const file = path.join(page.scratch, "組木.bin");
    fs.writeFileSync(file, "ab");
    assert.equal(await page.logged(() => page.drop(file), /^dropped/), "dropped 組木.bin Some([97, 98])");
    assert.match(await page.logged(() => page.drop(page.scratch), /^dropped/), /None$/);
}

async function saves(page) {
    assert.equal(await page.stored(SAVED), null);
    await page.tap("KeyL");
    assert(!(await page.isSilent()));
    await page.logged(() => page.hide(async () => {
        assert(await page.isSilent(), "a hidden page is silent");
        await until("a save while the page is hidden", () => page.stored(SAVED));
    }), /^lost focus/);
    assert(!(await page.isSilent()), "and sounds again when it is shown");
    await page.run("localStorage.clear()");
    await page.open();
    assert.notEqual(await page.stored(SAVED), null, "the game saves when its page is left");
}

await withPage(process.argv[2], { width: 100, height: 100, deviceScaleFactor: 1 }, async (page) => {
    await page.open();
    for (const check of [formats, oddOggs, mixing, keysAndText, droppedFiles, saves]) await check(page);
    console.log("formats, mixing, keys, text, the wheel, dropped files and saving on leaving work");
});
