import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, card, choice, expectUsable, field, pickFile } from "./support/page";

/** Sample photos as the browser holds them in a drag or on the clipboard. */
const transferOf = (page: Page, names: string[]) =>
  page.evaluateHandle(async (names) => {
    const transfer = new DataTransfer();
    for (const name of names) {
      const content = await (await fetch(`/samples/${name}`)).blob();
      transfer.items.add(new File([content], name, { type: "image/jpeg" }));
    }
    return transfer;
  }, names);

test("dropped and pasted photos are read, and the customer is told", async ({ page }) => {
  await page.goto("/chat?group=drivers");
  await page.getByRole("log").dispatchEvent("drop", {
    dataTransfer: await transferOf(page, ["clean-door.jpg", "first-door.jpg"]),
  });
  await button(page, "Remove first-door.jpg").click();
  await field(page, "Caption").evaluate(
    (caption, clipboardData) =>
      caption.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    await transferOf(page, ["clean-seal.jpg"]),
  );
  await field(page, "Caption").fill("bk DEMO1002 seal QS4471902");
  await button(page, "Send").click();

  const message = card(page, "bk DEMO1002");
  await expect(message).toContainText("Matched");
  await expect(message.getByRole("img")).toHaveCount(2);
  await expect(field(page, "Caption")).toBeEmpty();
  await expectUsable(page);

  await page.getByRole("link", { name: "Demo Customer" }).click();
  await expect(card(page, "Booking DEMO1002")).toContainText("seal QS4471902");
});

test("a message sent again after a lost answer counts once", async ({ page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await page.route(
    "**/chat/drivers/messages",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await page.goto("/chat?group=drivers");
  await field(page, "Caption").fill("kẹt xe ở cổng cảng");
  await field(page, "Caption").press("Enter");
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await expect(field(page, "Caption")).toHaveValue("kẹt xe ở cổng cảng");

  await button(page, "Send").click();
  await expect(page.getByText("This message had already arrived")).toBeVisible();
  await page.reload();
  await expect(card(page, "kẹt xe ở cổng cảng")).toHaveCount(1);
});

test("markup shows as text, and a file that is no photo becomes a task @phone-only", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  // The chat may ask for a thumbnail before the file is known to be no photo.
  expectedErrors.push(/422.*photos/);
  const reference = await backstage.book("40HC");
  const caption = `bk ${reference} <img src=x onerror=alert(1)>`;
  await page.goto("/chat?group=drivers");
  await field(page, "Sender").fill("<u>sender</u>");
  await field(page, "Caption").fill(caption);
  await pickFile(page, "Add photos", "<s>name.jpg", "not a photo");
  await button(page, "Send").click();
  await expect(card(page, caption)).toContainText("<u>sender</u>");
  await expect(card(page, caption)).toContainText("<s>name.jpg");
  await expect(page.locator("main").locator("u, s, img[src=x]")).toHaveCount(0);
  await expectUsable(page);

  const task = await backstage.taskOf(reference, "check_unreadable");
  await page.goto(`/review/${task.id}`);
  await expect(page.getByText(caption)).toBeVisible();
  await expect(page.locator("main").locator("u, s, img[src=x]")).toHaveCount(0);
  await expectUsable(page);

  const original = await page
    .getByRole("link", { name: "Download the original" })
    .getAttribute("href");
  expect(await (await page.request.get(original ?? "")).text()).toBe("not a photo");
  await button(page, "Done").click();
  await expect(page).not.toHaveURL(`/review/${task.id}`);
  expect(await backstage.openTasks()).not.toContainEqual(task);
});

test("a group is made and changed, and a refusal keeps what was typed", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  const name = "Khách A/B 100% #1";
  await page.goto("/chat");
  await button(page, "New group").click();
  await field(page, "Name").fill("drivers");
  await expect(page.getByText("There is already a group with this name")).toBeVisible();

  await field(page, "Name").fill(name);
  await page.getByRole("radio", { name: "One customer" }).check();
  await choice(page, "Customer").fill("Demo Customer");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Not accepted");
  await expect(field(page, "Name")).toHaveValue(name);
  await expectUsable(page);

  await choice(page, "Customer").fill("Khách mẫu");
  await button(page, "Save").click();
  await expect(page.getByText("No messages yet")).toBeVisible();
  await page.reload();
  const entry = page.getByRole("link", { name });
  await expect(entry).toHaveAttribute("aria-current", "true");
  await expect(entry).toContainText("Khách mẫu");

  await button(page, "Change group").click();
  await page.getByRole("radio", { name: "Drivers" }).check();
  await button(page, "Save").click();
  await expect(entry).toContainText("Drivers");
});
