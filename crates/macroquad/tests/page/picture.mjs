// Looks at picture.rs in headless Chromium, and checks what WebGL made of it.
// Usage: node picture.mjs PAGE_FOLDER [SCREENSHOT.png]
import assert from "node:assert/strict";

import { withPage } from "../browser.mjs";

const [folder, screenshot] = process.argv.slice(2);

/** A point of the field, and its colour. All but the bars lie under light of half strength. */
const EXPECTED = [
    ["a JPEG", 2, 5, [128, 0, 0]],
    ["a flash", 15, 5, [128, 128, 128]],
    ["a multiplying blend", 25, 5, [0, 128, 0]],
    ["depth", 35, 5, [128, 0, 0]],
    ["a glow", 45, 5, [255, 128, 0]],
    ["ambient light", 55, 5, [128, 128, 0]],
    ["macroquad's drawing", 65, 5, [128, 128, 128]],
    ["the bar that macroquad drew over", 65, -2, [0, 0, 0]],
    ["what is drawn in a bar", 1, -9, [0, 255, 0]],
];

const colorAt = (page, png, x, y) => page.run(`(async () => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob("${png}"), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(${x}, ${y}, 1, 1).data.slice(0, 3)];
})()`);

await withPage(folder, { width: 400, height: 300, deviceScaleFactor: 1 }, async (page) => {
    await page.open();
    // The second size needs new textures for the light.
    for (const [width, height] of [[400, 300], [560, 420]]) {
        await page.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
        await page.frames(5);
        if (screenshot) await page.saveScreenshot(screenshot);
        const [png, scale] = [await page.look(), width / 80];
        for (const [what, x, y, expected] of EXPECTED) {
            const found = await colorAt(page, png, x * scale, (y + 10) * scale);
            assert(found.every((value, n) => Math.abs(value - expected[n]) <= 4), `${what}: ${found}`);
        }
    }
    console.log("JPEG, flashes, blends, depth, light and macroquad's own drawing work");
});
