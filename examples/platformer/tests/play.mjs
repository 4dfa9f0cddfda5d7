// Plays the page in a headless browser: it starts with sound, the fox runs, and a quick save and the inspector both bring it back.
// Usage: node play.mjs PAGE_FOLDER [SCREENSHOT.png]
import assert from "node:assert/strict";

import { FIREFOX, until, withPage } from "../../../crates/macroquad/tests/browser.mjs";

const [folder, screenshot] = process.argv.slice(2);
const SAVE = "foxfire/saved-quick-save";

/** A quick save tells exactly what state the game is in. The title makes none. */
async function state(page) {
    await page.run(`localStorage.removeItem("${SAVE}")`);
    await page.tap("F6");
    return until("a quick save", () => page.stored(SAVE));
}

await withPage(folder, { width: 960, height: 540, deviceScaleFactor: 1 }, async (page) => {
    await page.open();
    await page.tap("Space");
    await until("music", () => page.heard.peak > 0.02);
    await page.hold("ArrowRight", () => page.ticks(60));
    await page.tap("F1");
    await page.tap("F2");
    const paused = await state(page);
    if (screenshot) await page.saveScreenshot(screenshot);

    await page.hold("Comma", () => page.ticks(30));
    assert(paused !== (await state(page)), "time has gone back");
    await until("the same input to give the same state", async () => {
        await page.tap("Period");
        return paused === (await state(page));
    });

    await page.open();
    await page.tap("F9");
    assert(paused === (await state(page)), "the quick save outlasts a reload");
});

if (!FIREFOX) {
    await withPage(folder, { width: 844, height: 390, deviceScaleFactor: 1, mobile: true }, async (page) => {
        await page.open();
        await page.touch("Start", { id: 1, x: 702, y: 335 });
        await page.touch("End");
        await state(page);
    });
}
console.log("the platformer plays with sound, rewinds and saves");
