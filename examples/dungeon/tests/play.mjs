// Plays the page in headless Chromium by keys, by two gamepads and by touch.
// Usage: node play.mjs PAGE_FOLDER DESKTOP_PROGRAM [SCREENSHOT_FOLDER]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { until, withPage } from "../../../crates/macroquad/tests/browser.mjs";

const [folder, program, screenshots] = process.argv.slice(2);
const SAVE = "emberkeep/saved-quick-save";
// Where to tap, on a phone that lies on its side.
const NEW_GAME = [342, 241], BAG = [700, 270], CLOSE = [422, 263], NEXT = [300, 282], LAST_ANSWER = [422, 282];

const sim = (...flags) => JSON.parse(execFileSync(program, ["sim", "--json", ...flags]));
const photograph = (page, name) => screenshots && page.saveScreenshot(path.join(screenshots, `dungeon-${name}.png`));

/** What the desktop's game reads from the page's quick save. */
async function state(page) {
    await page.run(`localStorage.removeItem("${SAVE}")`);
    await page.tap("F6");
    const file = path.join(page.scratch, "save");
    const stored = await until("a quick save", () => page.stored(SAVE));
    // A stored value follows a header of eight bytes.
    fs.writeFileSync(file, stored.slice(8), "latin1");
    return sim("--load", file, "--ticks", "0");
}

/** Does `action` again and again, until the report `is` as wanted. */
function playUntil(page, what, action, is) {
    return until(what, async () => {
        await action();
        return is(await state(page));
    });
}

async function keysAndPads(page) {
    await page.open();
    await page.run(`var pads = [0, 1].map((index) => ({ index, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ value: 0 })) }));
        navigator.getGamepads = () => pads;`);
    await photograph(page, "title");
    await page.tap("Enter");
    await until("music", () => page.heard.peak > 0.02);
    await page.ticks(2);
    await photograph(page, "glade");
    const [[x, y]] = (await state(page)).state.heroes;

    const walk = () => page.hold("KeyS", () => page.ticks(10));
    await playUntil(page, "a walk by keys", walk, ({ state }) => state.heroes[0][1] > y + 10);
    const push = (control) => async () => {
        await page.run(`${control} = 1`);
        await page.ticks(10);
        await page.run(`${control} = 0`);
    };
    await playUntil(page, "a second hero", push("pads[1].buttons[0].value"), ({ state }) => state.heroes[1]);
    await playUntil(page, "a walk by pad", push("pads[1].axes[0]"), ({ state }) => state.heroes[1][0] > x + 30);
    assert((await state(page)).state.heroes[0][0] < x + 10, "the second pad does not steer the first hero");

    // Paths, arcs and loot come out as on the desktop.
    const recording = path.join(page.scratch, "recording.kumiki");
    sim("--autoplay", "--ticks", "600", "--record", recording);
    assert.match(await page.logged(() => page.drop(recording), /The recording verifies|Cannot play/), /verifies/);
}

async function touch(page) {
    const tap = ([x, y]) => async () => {
        await page.touch("Start", { id: 1, x, y });
        await page.touch("End");
    };
    const steer = async () => {
        await page.touch("Start", { id: 1, x: 100, y: 270 });
        await page.touch("Move", { id: 1, x: 160, y: 270 });
        await page.ticks(5);
        await page.touch("End");
    };
    await page.open();
    await page.logged(tap(NEW_GAME), /screen: Playing/);
    const [[x]] = (await state(page)).state.heroes;
    await playUntil(page, "a walk by touch", steer, ({ state }) => state.heroes[0][0] > x + 10);
    await playUntil(page, "the bag", tap(BAG), ({ menu }) => menu === "bag");
    await photograph(page, "touch-bag");
    await playUntil(page, "the bag to close", tap(CLOSE), ({ menu }) => menu === null);

    // The bot walks to the elder, and a finger takes it from there.
    const file = path.join(page.scratch, "elder.save");
    sim("--autoplay", "--ticks", "400", "--save", file);
    for (let ticks = 440; !sim("--autoplay", "--load", file, "--ticks", `${ticks}`, "--save", file).speech; ticks += 40);
    await page.logged(() => page.drop(file), /a question/);
    await page.tap("ArrowDown");
    await page.logged(() => page.tap("Enter"), /loaded tick/);
    await page.tap("Escape");
    await playUntil(page, "the question", tap(NEXT), ({ speech }) => /Which/.test(speech));
    await page.ticks(60);
    await photograph(page, "touch-question");
    await playUntil(page, "the second gift", tap(LAST_ANSWER), ({ state }) => state.gift === "Heart");
}

await withPage(folder, { width: 384, height: 216, deviceScaleFactor: 1 }, keysAndPads);
await withPage(folder, { width: 844, height: 390, deviceScaleFactor: 1, mobile: true }, touch);
console.log("Emberkeep plays by keys, pads and touch");
