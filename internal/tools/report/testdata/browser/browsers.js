// Starts each browser, and writes and opens reports as a writer would: from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

// Neither browser can look a host up, so its background services reach nothing.
const launchOptions = {
  Chromium: {
    browser: "chrome", executablePath: process.env.CHROMIUM, pipe: true,
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--disable-component-update", "--disable-quic",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // Chromium has no sandbox for root
    ],
  },
  Firefox: {
    browser: "firefox", executablePath: process.env.FIREFOX,
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // or it ignores the server given below
    extraPrefsFirefox: {
      "network.dns.disabled": true, "network.proxy.type": 0, "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
  },
};

export const launch = name => puppeteer.launch({ ...launchOptions[name], timeout: 120_000 });

// A folder of files, in which commands run.
export class Folder {
  // In a text, ´ stands for a backtick.
  constructor(t, files) {
    this.path = fs.mkdtempSync(path.join(os.tmpdir(), "report-"));
    t.after(() => fs.rmSync(this.path, { recursive: true }));
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.path, name)), { recursive: true });
      fs.writeFileSync(path.join(this.path, name), text.replaceAll("´", "`"));
    }
  }

  replique(...args) {
    return execFileSync("replique", args, { cwd: this.path, encoding: "utf8", input: "" });
  }

  // Runs a command line as if it were pasted into a shell.
  paste(command) {
    return execFileSync("sh", ["-c", command], { cwd: this.path, encoding: "utf8", input: "" });
  }
}

// A report in a browser. An error in the page fails the test.
export class Tab {
  static async open(t, browser, folder, { args = [], hash = "", width = 1280 } = {}) {
    folder.replique("report", "-o", "story.html", ...args);
    const page = await browser.newPage(), errors = [];
    page.on("pageerror", error => errors.push(String(error)));
    page.on("console", message => message.type() === "error" && errors.push(message.text()));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.setViewport({ width, height: 800 });
    await page.goto(pathToFileURL(path.join(folder.path, "story.html")) + hash);
    return Object.assign(new Tab(), { page });
  }

  // Waits until an expression holds in the page.
  async sees(expression) {
    await this.page.waitForFunction(expression, { timeout: 20_000, polling: 50 }).catch(error => assert.fail(`${expression}: ${error.message}`));
  }

  shows(selector, text) {
    return this.sees(`document.querySelector(${JSON.stringify(selector)})?.textContent.includes(${JSON.stringify(text)})`);
  }

  texts(selector) {
    return this.page.$$eval(selector, elements => elements.map(element => element.textContent));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  // Searches by keyboard, from anywhere in the page.
  async search(text) {
    if (await this.page.evaluate("document.activeElement === search")) await this.press("Escape");
    await this.press("/");
    await this.page.keyboard.type(text);
  }

  // Presses Tab until an element has the focus, and fails if that takes more than so many.
  async tabTo(selector, most) {
    for (let presses = 0; !await this.page.evaluate(selector => document.activeElement.matches(selector), selector); presses++) {
      assert.ok(presses < most, `${most} Tabs did not reach ${selector}`);
      await this.press("Tab");
    }
  }

  // Waits until an element lies wholly inside another.
  seesInside(selector, frame) {
    return this.sees(`(() => {
      const [inner, outer] = ${JSON.stringify([selector, frame])}.map(each => document.querySelector(each).getBoundingClientRect());
      return inner.left >= outer.left && inner.right <= outer.right + 1 && inner.top >= outer.top && inner.bottom <= outer.bottom + 1;
    })()`);
  }
}
