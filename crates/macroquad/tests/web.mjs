// Plays the meteors example in headless Chromium, and checks its keys, sound and storage.
// Usage: node web.mjs PAGE_FOLDER [SCREENSHOT.png]
import assert from "node:assert/strict";

import { until, withPage } from "./browser.mjs";

const [folder, screenshot] = process.argv.slice(2);
const SAVED = "kumiki-meteors/saved-best";
const GUN = { x: 0, y: 575, width: 480, height: 20 };
const STATUS = { x: 0, y: 605, width: 480, height: 35 };

await withPage(folder, { width: 480, height: 640, deviceScaleFactor: 2 }, async (page) => {
    await page.open();
    const [gun, noBest] = [await page.look(GUN), await page.look(STATUS)];
    await page.tap("ArrowRight");
    assert.notEqual(await page.look(GUN), gun, "an arrow key moves the gun");
    assert.equal(await page.run("glcanvas.width"), 960, "the canvas has the display's resolution");

    // The first meteor falls straight at the gun, and one that is missed ends the round.
    await page.open();
    assert.equal(page.heard.peak, 0, "all is silent before a hit");
    await page.tap("Space");
    await until("the sound of a hit", () => page.heard.peak > 0.1);
    const best = await until("the best score to be saved", () => page.stored(SAVED));
    assert.equal(best.slice(8), "\x01\0\0\0");
    if (screenshot) await page.saveScreenshot(screenshot);

    await page.open();
    assert.notEqual(await page.look(STATUS), noBest, "the best score comes back");

    await page.run(`localStorage.setItem("${SAVED}", "damaged")`);
    await page.open();
    assert.equal(await page.look(STATUS), noBest, "the game starts without a damaged score");
    assert.equal(await page.stored("kumiki-meteors/damaged-best.1"), "damaged");
    console.log(`keys, sound (peak ${page.heard.peak.toFixed(2)}) and storage work`);
});
