// Runs the example `waits` in a headless browser, and prints its times. From the workspace's root:
//   cargo kumiki web --out target/waits -p platformer --features waits --example waits
//   node examples/platformer/tests/waits.mjs target/waits
import { withPage } from "../../../crates/macroquad/tests/browser.mjs";

await withPage(process.argv[2], { width: 640, height: 360, deviceScaleFactor: 1 }, async (page) => {
    await page.visit();
    try {
        await page.says(/has ended/);
    } finally {
        console.log(page.log.filter((line) => !/INFO|^Plugin/.test(line)).join("\n"));
    }
});
