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

test("a token is shown once, only reads, and is revoked", async ({ page, playwright, server }) => {
  await page.goto("/settings/tokens");
  await button(page, "Add a token").click();
  await field(page, "Name").fill("<i>Reports</i>");
  await confirm(page, "Save");
  const headers = { Authorization: `Bearer ${await field(page, "API token").inputValue()}` };
  await confirm(page, "Close");
  const client = await playwright.request.newContext({
    baseURL: server.url,
    extraHTTPHeaders: headers,
  });
  expect((await client.get("/api/v1/cases")).status()).toBe(200);
  expect((await client.put("/api/v1/pause", { data: { paused: true } })).status()).toBe(403);

  const row = page.getByRole("listitem").filter({ hasText: "<i>Reports</i>" });
  await row.getByRole("button", { name: "Revoke" }).click();
  await confirm(page, "Revoke");
  await expect(row).toBeHidden();
  expect((await client.get("/api/v1/cases")).status()).toBe(401);
});

test("a role, a task, the policy, a message and an alert are changed", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/422.*catalog/);
  await page.goto(await server.newTenant());
  const stored = async (path: string): Promise<unknown> =>
    (await page.request.get(`/api/v1/${path}`)).json();
  const open = (name: RegExp) =>
    page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();
  const change = (hasText: RegExp) =>
    page.getByRole("listitem").filter({ hasText }).getByRole("button", { name: "Change" }).click();
  async function save() {
    await confirm(page, "Save");
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  await page.goto("/settings/roles");
  await change(/^Documentation/);
  await page.getByLabel("Money").check();
  await expectUsable(page);
  await save();

  await open(/^Task catalog/);
  await button(page, "Add a task").click();
  await field(page, "Type").fill("weigh");
  await field(page, "Definition").fill('{"executor": "robot"}');
  await confirm(page, "Save");
  await expect(page.getByRole("alert")).toContainText("In the task weigh");
  await expect(field(page, "Definition")).toHaveValue(/robot/);
  await field(page, "Definition").fill('{"executor": "code"}');
  await save();
  expect(await stored("documents/catalog")).toMatchObject({
    roles: { documentation: { context: expect.arrayContaining(["money", "papers"]) } },
    tasks: { weigh: { executor: "code" }, read_photos: { executor: "model" } },
  });

  await open(/^Policy/);
  await change(/^Trouble on the road/);
  await choice(page, "With none").selectOption("Alert for Finance");
  await save();
  expect(await stored("documents/policy")).toMatchObject({
    intents: {
      incident: { step: "transport", in_case: "incident", without_case: "alert_finance" },
    },
  });

  await open(/^Messages/);
  await change(/^Booking.*was picked up/);
  await field(page, "Text").fill("{container} is on its way");
  await save();
  expect(await stored("documents/templates")).toMatchObject({
    en: { picked_up: "{container} is on its way" },
  });

  await open(/^Groups/);
  await button(page, "Add a built-in group").click();
  await page.getByRole("dialog").getByRole("textbox").fill("office");
  await save();
  await open(/^Alerts/);
  await change(/^Finance/);
  await choice(page, "Send to").click();
  await page.getByRole("option", { name: "office" }).click();
  await save();
  expect(await stored("alerts")).toMatchObject({ items: [{ role: "finance", to: "office" }] });
});
