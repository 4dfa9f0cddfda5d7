// Plays Lantern Run's page in headless Chromium, then drops a recording on it.
// Usage: node play.mjs PAGE_FOLDER RECORDING REPORT.json [SCREENSHOT_FOLDER]
// The recording and its report come from `kumiki-game sim --autoplay --record RECORDING --json`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { until, withPage } from "../../crates/macroquad/tests/browser.mjs";

const [folder, recording, report, screenshots] = process.argv.slice(2);
assert(report, "usage: node play.mjs PAGE_FOLDER RECORDING REPORT.json [SCREENSHOT_FOLDER]");
const expected = JSON.parse(fs.readFileSync(report, "utf8"));

const SCREEN = { width: 480, height: 640, deviceScaleFactor: 1 };
const SAVED = "kumiki-lantern-run/saved-high-score";
/** A band through the ship's hull, at the height where it starts. */
const LANE = { x: 0, y: 572, width: 480, height: 10 };
const HULL_WIDTH = 8;
const MIDDLE = SCREEN.width / 2;

async function photograph(page, name) {
    if (!screenshots) return;
    fs.mkdirSync(screenshots, { recursive: true });
    await page.saveScreenshot(path.join(screenshots, `${name}.png`));
}

/** The lane's pixels, as one array of RGBA values for each column. */
async function lane(page) {
    return page.run(`(async () => {
        const png = await fetch("data:image/png;base64,${await page.look(LANE)}");
        const image = await createImageBitmap(await png.blob());
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return Array.from({ length: image.width }, (_, x) => [...canvas.getImageData(x, 0, 1, image.height).data]);
    })()`);
}

/** Where in the lane `hull` is, or NaN if nothing there looks like it. The sky behind it moves. */
async function findShip(page, hull) {
    const columns = await lane(page);
    const errors = columns.slice(HULL_WIDTH).map((_, x) => {
        const there = columns.slice(x, x + HULL_WIDTH).flat();
        return hull.reduce((sum, value, i) => sum + Math.abs(value - there[i]), 0) / hull.length;
    });
    const least = Math.min(...errors);
    return least < 20 ? errors.indexOf(least) + HULL_WIDTH / 2 : NaN;
}

async function isStill(page) {
    const before = await page.look();
    await page.frames(5);
    return before === (await page.look());
}

async function startsWithSound(page) {
    await page.open();
    await photograph(page, "title");
    assert.equal(page.heard.peak, 0, "the page is silent until a key is pressed");
    await page.tap("Enter");
    await until("sound", () => page.heard.peak > 0.1);
}

async function moves(page) {
    const hull = (await lane(page)).slice(MIDDLE - HULL_WIDTH / 2, MIDDLE + HULL_WIDTH / 2).flat();
    const steer = (key, there) =>
        page.hold(key, () => until(`${key} to move the ship`, async () => there(await findShip(page, hull))));
    await steer("ArrowLeft", (x) => x < MIDDLE - 60);
    await steer("ArrowRight", (x) => x > MIDDLE + 60);
}

/** Sweeps the field with fire. The score is read from storage, where each pause puts it. */
async function scoresAndPauses(page) {
    let sweeps = 0;
    await page.hold("KeyZ", () => until("a score", async () => {
        await page.hold(sweeps++ % 2 ? "ArrowRight" : "ArrowLeft", () => page.frames(30));
        await photograph(page, "playing");
        await page.tap("Escape");
        await page.tap("Escape");
        return page.stored(SAVED);
    }));
    assert(!(await isStill(page)), "the game moves while it is played");
    await page.tap("Escape");
    await until("Esc to pause the game", () => isStill(page));
    await photograph(page, "paused");
    // A saved value follows a header of eight bytes.
    const { score } = JSON.parse((await page.stored(SAVED)).slice(8));
    assert(score > 0);
    return score;
}

/** Does `action`, and gives the next line of the console that matches `pattern`. */
async function logged(page, action, pattern) {
    const from = page.log.length;
    await action();
    return until(`${pattern} in the console`, async () => {
        await page.frames(3);
        return page.log.slice(from).find((line) => pattern.test(line));
    });
}

async function remembers(page, score) {
    const line = await logged(page, () => page.open(), /the high score is/);
    assert.match(line, new RegExp(` is ${score}$`));
    await photograph(page, "high-score");
}

function verdictOn(page, file) {
    return logged(page, () => page.drop(file), /The recording verifies|Cannot play/);
}

async function refusesJunk(page) {
    assert.match(await verdictOn(page, report), /Cannot play that file\.\s+it is no recording/);
    await photograph(page, "refusal");
}

async function replays(page) {
    const verdict = await verdictOn(page, recording);
    const agreed = `The recording verifies. ${expected.ticks} ticks, state hash ${expected.state_hash}`;
    assert(verdict.includes(agreed), `expected "${agreed}" and got "${verdict}"`);
    await photograph(page, "replay");
    assert(!(await isStill(page)), "the recording plays");
}

/** The start of a recording is a recording too, and a short one. */
async function returnsToTitleAfterReplay(page) {
    const start = path.join(page.scratch, "start.kumiki");
    fs.writeFileSync(start, fs.readFileSync(recording).subarray(0, 256));
    await logged(page, async () => assert.match(await verdictOn(page, start), /cut short/), /screen: Title/);
    await logged(page, () => page.tap("Enter"), /screen: Playing/);
}

await withPage(folder, SCREEN, async (page) => {
    await startsWithSound(page);
    await moves(page);
    const score = await scoresAndPauses(page);
    await remembers(page, score);
    console.log(`keys, sound (peak ${page.heard.peak.toFixed(2)}), pause and a high score of ${score} work`);

    // From a pause, where nothing moves unless the recording does.
    await page.tap("Enter");
    await logged(page, () => page.tap("Escape"), /screen: Paused/);
    await refusesJunk(page);
    await replays(page);
    console.log(`${expected.ticks} ticks give the state hash ${expected.state_hash} in the browser too`);
    await returnsToTitleAfterReplay(page);
});
