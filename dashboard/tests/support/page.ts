import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";

/** No serious accessibility finding, and nothing wider than the screen. */
export async function expectUsable(page: Page) {
  // Colours that are still fading in would be measured as too faint.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        ({ playState, effect }) =>
          playState !== "running" || effect?.getTiming().iterations === Infinity,
      ),
  );
  // The legacy mode differs only in skipping frames, and saves opening a second page.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`),
    );
  expect(serious).toEqual([]);

  const overflow = await page
    .locator("main")
    .evaluate((main) => main.scrollWidth - main.clientWidth);
  expect(overflow).toBe(0);
}

export const navigation = (page: Page) => page.getByRole("navigation", { name: "Views" });

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

/** A list to choose from, or a field with suggestions. */
export const choice = (page: Page, name: string) =>
  page.getByRole("combobox", { name, exact: true });

/** The message, incident or fact that holds a text. */
export const card = (page: Page, hasText: string) => page.getByRole("article").filter({ hasText });

export async function confirm(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

export async function download(page: Page, trigger: Locator) {
  const started = page.waitForEvent("download");
  await trigger.click();
  const file = await started;
  return { name: file.suggestedFilename(), content: await readFile(await file.path(), "utf8") };
}

export async function pickFile(page: Page, buttonName: string, name: string, content: string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, buttonName).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}
