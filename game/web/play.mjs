// Plays Lantern Run's page in headless Chromium by keys, gamepad and touch, drops files on it, and interrupts it.
// In Firefox (see browser.mjs) it leaves out touch, losing the focus, full screen and dropping a folder.
// Usage: node play.mjs PAGE_FOLDER RECORDING REPORT.json [SCREENSHOT_FOLDER]
// The recording and its report come from `kumiki-game sim --autoplay --record RECORDING --json`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { FIREFOX, until, withPage } from "../../crates/macroquad/tests/browser.mjs";

const [folder, recording, report, screenshots] = process.argv.slice(2);
assert(report, "usage: node play.mjs PAGE_FOLDER RECORDING REPORT.json [SCREENSHOT_FOLDER]");
const expected = JSON.parse(fs.readFileSync(report, "utf8"));

const inGame = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const SCREEN = { width: 480, height: 640, deviceScaleFactor: 1 };
const [SAVED, CONTINUE, QUICK] = ["profile", "continue", "quick-save"].map((name) => `kumiki-lantern-run/saved-${name}`);
/** A band through the ship's hull, at the height where it starts. */
const LANE = { x: 0, y: 572, width: 480, height: 10 };
const BELOW_NOTICES = { x: 0, y: 160, width: 480, height: 480 };
const HULL_WIDTH = 8;

const PHONE = { width: 390, height: 844, deviceScaleFactor: 1, mobile: true };
const SHRINK = PHONE.width / SCREEN.width;
/** From the field's pixels to the phone's. */
const onPhone = (x, y) => ({ x: x * SHRINK, y: y * SHRINK + (PHONE.height - SCREEN.height * SHRINK) / 2 });
const PHONE_LANE = { ...onPhone(0, LANE.y), width: PHONE.width, height: 8 };

async function photograph(page, name) {
    if (!screenshots) return;
    fs.mkdirSync(screenshots, { recursive: true });
    await page.saveScreenshot(path.join(screenshots, `${name}.png`));
}

/** The lane's pixels, as one array of RGBA values for each column. */
async function lane(page, area) {
    return page.run(`(async () => {
        const png = await fetch("data:image/png;base64,${await page.look(area)}");
        const image = await createImageBitmap(await png.blob());
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return Array.from({ length: image.width }, (_, x) => [...canvas.getImageData(x, 0, 1, image.height).data]);
    })()`);
}

/** Where in the lane `hull` is, or NaN if nothing there looks like it. The sky behind it moves. */
async function findShip(page, area, hull) {
    const columns = await lane(page, area);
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

/** `hold(way, meanwhile)` steers left for -1 and right for 1 while `meanwhile` runs. */
async function moves(page, area, hold) {
    const middle = area.width / 2;
    const hull = (await lane(page, area)).slice(middle - HULL_WIDTH / 2, middle + HULL_WIDTH / 2).flat();
    for (const way of [-1, 1]) {
        const isThere = async () => way * ((await findShip(page, area, hull)) - middle) > 60;
        await hold(way, () => until(`the ship to move towards ${way}`, isThere));
    }
}

/** Sweeps the field until there is a score. It is read from storage, where each pause puts it. */
function scores(page, hold, pauseAndResume) {
    let way = 1;
    return until("a score", async () => {
        await hold((way = -way), () => page.ticks(30));
        await pauseAndResume();
        return page.stored(SAVED);
    });
}

const arrows = (page) => (way, meanwhile) => page.hold(way < 0 ? "ArrowLeft" : "ArrowRight", meanwhile);

async function scoresAndPauses(page) {
    await page.hold("KeyZ", () => scores(page, arrows(page), async () => {
        await photograph(page, "playing");
        await page.tap("Escape");
        await page.tap("Escape");
    }));
    assert(!(await isStill(page)), "the game moves while it is played");
    await page.tap("Escape");
    await until("Esc to pause the game", () => isStill(page));
    await photograph(page, "paused");
    // A saved value follows a header of eight bytes.
    const score = JSON.parse((await page.stored(SAVED)).slice(8)).profile.best;
    assert(score > 0);
    return score;
}

/** Loads the page afresh. Firefox also passes on what the page before logs as it saves. */
async function highScoreOnOpening(page) {
    await page.logged(() => page.open(), /screen: Title/);
    return Number(page.log.findLast((line) => line.includes("the high score is")).match(/\d+$/));
}

async function remembers(page, score) {
    assert.equal(await highScoreOnOpening(page), score);
    await photograph(page, "high-score");
}

function verdictOn(page, file) {
    return page.logged(() => page.drop(file), /The recording verifies|Cannot play/);
}

async function refusesJunk(page) {
    for (const [file, advice] of [
        [inGame("assets/art/logo.png"), /it is no recording.*drop a file that the desktop game has recorded/s],
        [inGame("tests/stored/rules-1.kumiki"), /format-1\.tmx.*watch it in the desktop game/s],
        ...(FIREFOX ? [] : [[inGame("assets"), /it is a folder.*drop the recording itself/s]]),
    ]) {
        const verdict = await verdictOn(page, file);
        assert.match(verdict, advice);
        assert.doesNotMatch(verdict, / --[a-z]/, "a page has no command line");
        await photograph(page, `refusal-${path.basename(file)}`);
    }
}

async function replays(page) {
    const verdict = await verdictOn(page, recording);
    const agreed = `The recording verifies. ${expected.ticks} ticks, state hash ${expected.state_hash}`;
    assert(verdict.includes(agreed), `expected "${agreed}" and got "${verdict}"`);
    await photograph(page, "replay");
    assert(!(await isStill(page)), "the recording plays");
}

/** Takes Continue on the title, and gives the tick that it loads. The game is then paused. */
async function continues(page) {
    return Number((await page.logged(() => page.tap("Enter"), /loaded tick/)).match(/loaded tick (\d+)/)[1]);
}

async function keepsTheGameUnderAReplay(page) {
    await continues(page);
    await page.tap("Enter");
    await page.ticks(200);
    await page.logged(() => page.tap("Escape"), /screen: Paused/);
    const paused = await page.look(BELOW_NOTICES);
    await refusesJunk(page);
    await replays(page);
    await page.logged(() => page.tap("Escape"), /screen: Paused/);
    await photograph(page, "replay-paused");
    await page.logged(() => page.tap("KeyQ"), /screen: Paused/);
    // Until they have gone, the notices of the refusals can reach into the picture.
    await until("the game to be as it was left", async () => (await page.look(BELOW_NOTICES)) === paused);
    await page.logged(() => page.tap("Escape"), /screen: Playing/);
}

/** This recording starts from the save, so the page verifies it only if it reads the save as the desktop did. */
async function goesOnFromADesktopSave(page) {
    await page.open();
    assert.match(await verdictOn(page, inGame("tests/stored/from-a-save-2.kumiki")), /verifies\. 7200 ticks/);
    await page.logged(() => page.drop(inGame("tests/stored/tick-6600.save")), /a question/);
    await photograph(page, "question");
    await page.tap("ArrowDown");
    const loaded = await page.logged(() => page.tap("Enter"), /loaded tick/);
    assert.match(loaded, /loaded tick 6600,/);
    await page.logged(() => page.tap("F6"), /Saved/);
    await page.open();
    const stateOf = (line) => line.split("loaded tick")[1];
    assert.equal(stateOf(await page.logged(() => page.tap("KeyC"), /loaded tick/)), stateOf(loaded));
}

async function rewinds(page) {
    const toggle = async (key) => Number((await page.logged(() => page.tap(key), /inspector: paused/)).match(/\d+$/));
    await startWithNoScore(page);
    await page.tap("Enter");
    await page.hold("KeyZ", () => page.ticks(200));
    await page.tap("F1");
    const end = await toggle("F2");
    const before = await page.look();
    await page.tap("Comma");
    assert(before !== (await page.look()), "a step back shows");
    await page.hold("Comma", () => page.ticks(60));
    await photograph(page, "rewound");
    const back = await toggle("F3");
    assert(back < end - 20, `it went from tick ${end} to ${back}`);
}

/** The start of a recording is a recording too, and a short one. */
async function returnsToTitleAfterReplay(page) {
    const cut = (length) => {
        const start = path.join(page.scratch, "start.kumiki");
        fs.writeFileSync(start, fs.readFileSync(recording).subarray(0, length));
        return verdictOn(page, start);
    };
    await startWithNoScore(page);
    await page.logged(() => page.tap("Enter"), /screen: Playing/);
    await page.ticks(30);
    await page.logged(() => page.tap("Escape"), /progress is saved/);
    await page.open();
    assert.match(await cut(8000), /cut short/);
    await page.logged(() => page.tap("KeyQ"), /screen: Title/);
    await cut(256);
    await until("the replay to give way to the title", () => /screen: Title/.test(page.log.findLast((line) => line.includes("screen: "))));
    await continues(page);
    await page.logged(() => page.tap("Enter"), /screen: Playing/);
}

/** A first load saves whatever the page before it held. */
async function startWithNoScore(page) {
    await page.open();
    await page.run("localStorage.clear()");
    await page.open();
}

async function keepsAScoreWithNoPause(page, interrupt) {
    await startWithNoScore(page);
    await page.tap("Enter");
    // The first wave flies into the line of fire within five seconds.
    await page.hold("KeyZ", () => page.ticks(420));
    assert.equal(await page.stored(SAVED), null);
    await interrupt();
    assert((await highScoreOnOpening(page)) > 0, "the score was kept");
    assert((await continues(page)) >= 400, "Continue has the run");
}

/** Opens the game in a second tab, does `steps` there, and closes it. A step is a key, or so many frames. */
async function inAnotherTab(page, steps) {
    await page.send("Runtime.evaluate", { expression: "void (window.tab = open(location.href))", userGesture: true });
    await until("the second tab", () => page.run(`typeof tab.wasm_exports === "object"`));
    await page.run(`(async () => {
        const canvas = tab.document.querySelector("canvas");
        const press = (type, code) => canvas.dispatchEvent(new tab.KeyboardEvent(type, { code, bubbles: true }));
        for (const step of [10, ...${JSON.stringify(steps)}]) {
            if (typeof step === "string") press("keydown", step), press("keyup", step);
            for (let n = 0; n < (Number(step) || 5); n++) await new Promise((done) => tab.requestAnimationFrame(done));
        }
    })()`);
    await page.run("tab.close()");
    await page.send("Page.bringToFront");
}

async function leavesAnotherTabsProgressAlone(page) {
    const older = await page.stored(CONTINUE);
    await inAnotherTab(page, ["Enter", "Enter", 20, "Escape", "F6"]);
    const newer = await page.stored(CONTINUE);
    assert(newer !== older && newer === (await page.stored(QUICK)), "the second tab has saved");
    await page.logged(() => page.tap("F6"), /a question/);
    await page.open();
    assert((await page.stored(CONTINUE)) === newer && (await page.stored(QUICK)) === newer);
}

const fillStorage = (page) => page.run(`
    for (let size = 1 << 22, n = 0; size > 0; ) {
        try { localStorage.setItem("filler" + n++, "x".repeat(size)); } catch { size >>= 1; }
    }
`);

async function savesOnceThereIsRoom(page) {
    await startWithNoScore(page);
    await fillStorage(page);
    await page.tap("Enter");
    await page.logged(() => page.tap("Escape"), /Not saved/);
    await photograph(page, "full-storage");
    await page.logged(() => page.run("localStorage.clear()"), /Saved\./);
    assert(await page.stored(CONTINUE));

    await page.run("localStorage.clear()");
    await fillStorage(page);
    await page.tap("Escape");
    await page.loseContext();
    assert.doesNotMatch(await page.says(/WebGL context was lost/), /has been (kept|saved)|is saved/);
}

async function staysMuted(page) {
    await startWithNoScore(page);
    await page.tap("KeyM");
    await page.open();
    await page.tap("Enter");
    assert(await page.isSilent(), "mute outlasts a reload");
}

async function ignoresKeysThatDoNotApply(page) {
    await startWithNoScore(page);
    await page.logged(() => page.tap("Enter"), /ended: Lost/);
    const from = page.log.length;
    await page.tap("Escape");
    await photograph(page, "game-over");
    assert.deepEqual(page.log.slice(from), [], "Esc does nothing on GAME OVER");

    if (FIREFOX) return;
    const isFullScreen = () => page.run("document.fullscreenElement !== null");
    await page.tapWithControl("KeyF");
    await page.ticks(30);
    assert(!(await isFullScreen()), "Ctrl+F is the browser's");
    await page.tap("KeyF");
    await until("F to fill the screen", isFullScreen);
}

async function playsByGamepad(page) {
    const [A, RIGHT_TRIGGER, START] = [0, 7, 9];
    await startWithNoScore(page);
    await page.run(`
        window.pad = { index: 1, connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
        navigator.getGamepads = () => [null, pad];
    `);
    const set = (control, value) => page.run(`pad.${control} = ${value}`).then(() => page.frames(3));
    const hold = (control, value, meanwhile) => set(control, value).then(meanwhile).then(() => set(control, 0));
    const press = (button) => hold(`buttons[${button}].value`, 1);
    const stick = (way, meanwhile) => hold("axes[0]", way * 0.9, meanwhile);

    await page.logged(() => press(A), /screen: Playing/);
    await moves(page, LANE, stick);
    await hold(`buttons[${RIGHT_TRIGGER}].value`, 1, () => scores(page, stick, async () => {
        await page.logged(() => press(START), /screen: Paused/);
        await photograph(page, "gamepad");
        await page.logged(() => press(START), /screen: Playing/);
    }));
}

/** A frame takes the focus from the page just as another window does. */
const lendFocus = (page) => page.run(`{
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.contentWindow.focus();
    new Promise((resolve) => setTimeout(resolve, 200)).then(() => (canvas.focus(), frame.remove()));
}`);

async function pausesInSilence(page, leave) {
    await page.logged(leave, /screen: Paused/);
    assert(await page.isSilent(), "the game is silent until the player resumes");
    await page.tap("Escape");
    await until("sound", () => page.heard.peak > 0.1);
}

async function playsByTouch(page) {
    // Below the field, where a thumb would be.
    const thumb = { id: 1, x: 100, y: 760 };
    const [newGame, resume] = [590, 392].map((y) => ({ id: 2, x: PHONE.width / 2, y }));
    const [pause, bomb] = [{ id: 2, x: 364, y: 26 }, { id: 2, x: 248, y: 763 }];
    const tap = (finger) => page.touch("Start", finger).then(() => page.touch("End"));
    async function drag(way, meanwhile) {
        await page.touch("Start", thumb);
        await page.touch("Move", { ...thumb, x: thumb.x + 40 * way });
        await meanwhile();
        await page.touch("End");
    }
    await page.open();
    await photograph(page, "touch-title");
    await page.logged(() => tap(newGame), /screen: Playing/);
    await until("sound", () => page.heard.peak > 0.1);
    await moves(page, PHONE_LANE, drag);
    await scores(page, drag, async () => {
        await photograph(page, "touch");
        await page.logged(() => tap(pause), /screen: Paused/);
        await photograph(page, "touch-paused");
        await page.logged(() => tap(resume), /screen: Playing/);
    });

    /** Pausing saves the game, which has the count after its name. So has the number to start with. */
    async function bombsLeft() {
        await page.logged(() => tap(pause), /screen: Paused/);
        const counts = Array.from((await page.stored(CONTINUE)).matchAll(/bombs(.)/gs), (match) => match[1].charCodeAt(0));
        await page.logged(() => tap(resume), /screen: Playing/);
        return Math.min(...counts);
    }
    const bombs = await bombsLeft();
    await page.touch("Start", thumb);
    await page.touch("Move", { ...bomb, id: thumb.id });
    await page.touch("End");
    assert.equal(await bombsLeft(), bombs, "a steering thumb that slides over Bomb only steers");
    await tap(bomb);
    assert.equal(await bombsLeft(), bombs - 1);
}

await withPage(folder, SCREEN, async (page) => {
    await startsWithSound(page);
    await moves(page, LANE, arrows(page));
    const score = await scoresAndPauses(page);
    await remembers(page, score);
    console.log(`keys, sound (peak ${page.heard.peak.toFixed(2)}), pause and a high score of ${score} work`);

    await keepsTheGameUnderAReplay(page);
    console.log(`${expected.ticks} ticks give the state hash ${expected.state_hash} in the browser too`);
    await goesOnFromADesktopSave(page);
    await rewinds(page);
    console.log("a save from the desktop goes on, Continue finds a quick save, and the inspector rewinds");
    await returnsToTitleAfterReplay(page);
    console.log("a replay can be left");
    // Under WebDriver and Xvfb, Firefox never gives the page the focus, so the page cannot lose it.
    if (!FIREFOX) {
        await pausesInSilence(page, () => lendFocus(page));
        await pausesInSilence(page, () => page.hide(() => {}));
        console.log("a page that loses the focus pauses in silence");
    }

    await keepsAScoreWithNoPause(page, () => {});
    await keepsAScoreWithNoPause(page, async () => {
        await page.loseContext();
        await page.says(/WebGL context was lost/);
        await photograph(page, "lost-context");
        assert(await page.stored(SAVED));
    });
    console.log("the score and the run outlast a reload and a lost WebGL context");
    if (!FIREFOX) await leavesAnotherTabsProgressAlone(page);
    await savesOnceThereIsRoom(page);
    await staysMuted(page);
    console.log("a second tab's progress stays, full storage is reported and tried again, and mute is remembered");
    await ignoresKeysThatDoNotApply(page);
    await playsByGamepad(page);
    console.log("Esc does nothing on GAME OVER, and a gamepad starts, steers, fires and pauses");
});

if (!FIREFOX) {
    await withPage(folder, PHONE, playsByTouch);
    console.log("touch starts, steers, fires and pauses at 390 by 844");
}
