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

    for (let step = 0; step < 5; step++) await page.tap("Comma");
    assert(paused !== (await state(page)), "time has gone back");
    await until("the same input to give the same state", async () => {
        await page.tap("Period");
        return paused === (await state(page));
    });

    await page.open();
    await page.logged(() => page.tap("Enter"), /loaded tick/);
    assert(paused === (await state(page)), "Continue has the same game after a reload");
});

if (!FIREFOX) {
    await withPage(folder, { width: 390, height: 844, deviceScaleFactor: 1, mobile: true }, async (page) => {
        const photograph = (name) => screenshot && page.saveScreenshot(screenshot.replace(/\.png$/, `-${name}.png`));
        const tap = (x, y) => page.touch("Start", { id: 1, x, y }).then(() => page.touch("End"));
        await page.open();
        await photograph("phone-title");
        await page.logged(() => tap(82, 603), /screen: Playing/);
        await page.ticks(10);
        await photograph("phone");
        await page.logged(() => tap(364, 26), /progress is saved/);
    });
}
console.log("the platformer plays with sound, rewinds and saves");
