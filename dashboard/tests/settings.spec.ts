import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, card, choice, confirm, expectUsable, field } from "./support/page";

test("a bridge logs in by QR code, and its group is bound, watched and made live", async ({
  page,
  backstage,
  bridge,
  expectedErrors,
}) => {
  expectedErrors.push(/404.*qr/);
  await page.goto("/settings/channels");
  await button(page, "Add a channel").click();
  await page.getByRole("menuitem", { name: "Zalo personal account" }).click();
  await expect(page.getByRole("dialog")).toContainText("may lock or ban");
  await field(page, "Name").fill("bridge");
  await field(page, "Address for sending").fill(bridge.url);
  const secret = await field(page, "Secret").inputValue();
  await confirm(page, "Save");
  bridge.channel = {
    secret,
    webhook: await card(page, "bridge").getByLabel("Webhook URL").inputValue(),
  };

  await bridge.post({ type: "status", state: "login" });
  await button(page, "Get a QR code").click();
  const qr = page.getByRole("img", { name: "QR code" });
  await expect.poll(() => qr.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(1);
  await expectUsable(page);
  await bridge.post({ type: "status", state: "ok" });
  await expect(qr).toBeHidden();

  await bridge.post({ type: "chat", chat: "77", chat_title: "Tài xế Cát Lái" });
  await page.getByRole("link", { name: "Groups" }).click();
  const row = page.getByRole("listitem").filter({ hasText: "Tài xế Cát Lái" });
  await row.getByRole("button", { name: "Bind", exact: true }).click();
  await page.getByLabel("Take anyone who posts for a driver").check();
  await confirm(page, "Save");
  await expect(row).toHaveText(/Watch-only/);

  const say = (text: string) =>
    backstage.api.POST("/api/v1/groups/{group}/messages", {
      params: { path: { group: "bridge:77" } },
      body: { id: text, text },
    });
  await say("While watching");
  await row.getByRole("button", { name: "Unsent messages" }).click();
  await expect(page.getByRole("dialog")).toContainText("While watching");
  await confirm(page, "Close");
  await row.getByRole("button", { name: "Go live" }).click();
  await confirm(page, "Go live");
  await expect(row).toContainText("Live");
  await expectUsable(page);
  expect((await backstage.api.GET("/api/v1/groups")).data?.items).toContainEqual(
    expect.objectContaining({ name: "bridge:77", live: true, anyone_drives: true }),
  );

  bridge.sendStatus = 500;
  await say("Once live");
  await page.goto("/incidents");
  await expect(card(page, "Once live")).toContainText("Did this reach Tài xế Cát Lái?");
  await card(page, "Once live").getByRole("button", { name: "It arrived" }).click();
  await expect(card(page, "Once live")).toBeHidden();
  expect(bridge.sent).toEqual(["Once live"]);
});

test("steps, the pause and a customer's preferences are kept @phone-only", async ({
  page,
  backstage,
}) => {
  const customer = `Khách ${backstage.newReference()}`;
  await backstage.book("20DC", customer);
  await page.goto("/cases");
  await button(page, "More").click();
  await page.getByRole("link", { name: "Settings" }).click();
  const vgm = page.getByRole("switch", { name: "VGM" });
  const wasOn = await vgm.isChecked();
  await vgm.press("Space");
  await expect
    .poll(async () => (await backstage.api.GET("/api/v1/settings")).data?.steps?.includes("vgm"))
    .toBe(!wasOn);
  await expectUsable(page);

  await page.getByRole("link", { name: "Channels" }).click();
  const pause = page.getByRole("switch", { name: "Pause all sending" });
  await pause.press("Space");
  await expect(page.getByText("Sending is paused")).toBeVisible();
  await pause.press("Space");
  await expect(page.getByText("Sending is paused")).toBeHidden();

  await page.getByRole("link", { name: "Customers" }).click();
  await page.getByRole("searchbox").fill(customer.replace("á", "a"));
  await button(page, "Preferences").click();
  await page.getByLabel("Gated in").check();
  await page.getByLabel("Quiet from").fill("21:00");
  await page.getByLabel("Quiet until").fill("07:00");
  await expectUsable(page);
  await confirm(page, "Save");
  await button(page, "Add a spelling").click();
  await choice(page, "Other spelling").fill(`${customer} Ltd`);
  await confirm(page, "Save");
  await expect(button(page, `Remove ${customer} Ltd`)).toBeVisible();
  expect(
    (await backstage.api.GET("/api/v1/customers")).data?.items.find(
      ({ name }) => name === customer,
    ),
  ).toMatchObject({ quiet_from: "21:00", milestones: expect.arrayContaining(["gated_in"]) });
});
