import { expect, type Page } from "@playwright/test";
import { randomUUID } from "node:crypto";
import { test } from "./support/fixtures";
import { button, download, expectUsable, navigation } from "./support/page";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("Today shows a missed cut-off, and leads to a role's tasks @phone", async ({
  page,
  backstage,
}) => {
  await backstage.switchOn("assignment");
  const reference = backstage.newReference();
  const [yesterday, nextWeek] = [-1, 7].map((days) =>
    new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10),
  );
  await backstage.importFile(
    "Booking,Customer,Type,Quantity,Cut-off,Date",
    `${reference},Demo Customer,40HC,2,${yesterday ?? ""},${nextWeek ?? ""}`,
  );
  await backstage.taskOf(reference, "assign_trucks");
  const review = await backstage.mistypedReport();
  await page.goto("/today");
  const row = (section: string) =>
    region(page, section).getByRole("listitem").filter({ hasText: reference });
  await expect(row("Cut-offs and free time")).toContainText(/2 not picked up.*ago/);
  await expect(row("Bookings under way")).toContainText("2 with no truck");
  await expectUsable(page);

  await page.getByRole("link", { name: "Field Operations" }).click();
  const queue = page.getByRole("navigation", { name: "Open tasks" });
  await expect(queue).toContainText(review.reference);
  await expect(queue).not.toContainText("Assign trucks");
  await backstage.reject(review.task);
});

test("a finished move is billed, and becomes its customer's debt", async ({ page, backstage }) => {
  await backstage.switchOn("transport", "billing");
  await backstage.api.PUT("/api/v1/settings", { body: { bill_wait_minutes: 0 } });
  const [reference, container] = [backstage.newReference(), backstage.newContainer()];
  const customer = `Khách ${backstage.newReference()}`;
  await backstage.importFile(
    "Booking,Customer,Type,Freight",
    `${reference},${customer},40HC,3250000`,
  );
  await backstage.post(`bk ${reference} cont ${container} seal ${backstage.newSeal()}`);
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ container }]);
  await backstage.post(`cont ${container} đã hạ bãi`);

  await page.goto("/finance/unbilled");
  const unbilled = page.getByRole("row", { name: reference });
  await expect(unbilled).toContainText("3,250,000 ₫");
  await unbilled.getByRole("link", { name: "Issue the note" }).click();
  await button(page, "Issue the note").click();
  await expect(page.getByText(`${reference}: Done`)).toBeVisible();

  await navigation(page).getByRole("link", { name: "Finance" }).click();
  await page.getByRole("link", { name: customer }).click();
  await expect(region(page, "By customer").getByRole("cell")).toHaveText([
    "3,250,000 ₫",
    "3,250,000 ₫",
    "–",
    "–",
    "–",
  ]);
  await expectUsable(page);
  await page.getByRole("link", { name: "Debit notes" }).click();
  await expect(page.getByRole("rowheader")).toHaveText([`${reference}-1`]);
  const workbook = await download(page, page.getByRole("link", { name: "for Excel" }));
  expect(workbook.name).toMatch(/\.xlsx$/);
  const printable = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Print" }).click();
  await expect((await printable).locator("body")).toContainText(container);
});

test("the reports draw what the server counted @phone-only", async ({ page, backstage }) => {
  const { task } = await backstage.mistypedReport();
  await backstage.reject(task);
  await page.goto("/reports");
  await expect(region(page, "Time to answer, by step")).toContainText("Check container and seal");

  const albums = region(page, "Albums that needed no person");
  await albums.getByText("Show the figures").click();
  const { data } = await backstage.api.GET("/api/v1/reports/albums");
  const day = data?.days.findLast(({ automatic }) => automatic > 0);
  const name = day?.day.slice(5).split("-").reverse().join("/");
  await expect(albums.getByRole("row", { name }).getByRole("cell").first()).toHaveText(
    String(day?.automatic),
  );
  await expectUsable(page);
});

test("a user is offered only what their roles allow", async ({ page, backstage }) => {
  const reference = await backstage.book("40HC");
  await page.setExtraHTTPHeaders(await backstage.colleague("Hoa", "field_operations"));
  await page.goto(`/bookings?q=${reference}`);
  await expect(page.getByRole("row", { name: reference })).toBeVisible();
  await expect(page.getByRole("row").locator("input")).toHaveCount(0);
  await expect(button(page, "Import file")).toBeHidden();
  await expect(navigation(page).getByRole("link", { name: "Finance" })).toBeHidden();
});

test("Today shows a send that may not have arrived, and a channel that is logged out", async ({
  page,
  backstage: { api },
  bridge,
}) => {
  const secret = randomUUID();
  const channel = { params: { path: { channel: "yard" } } };
  const group = { params: { path: { group: "yard:1" } } };
  const { data } = await api.PUT("/api/v1/channels/{channel}", {
    ...channel,
    body: { kind: "http", secret, send_url: bridge.url },
  });
  bridge.channel = { secret, webhook: data?.webhook_url ?? "" };
  bridge.sendStatus = 500;
  await api.PUT("/api/v1/groups/{group}", { ...group, body: { purpose: "office", live: true } });
  await page.goto("/today");
  await api.POST("/api/v1/groups/{group}/messages", { ...group, body: { id: "1", text: "Hello" } });
  const sends = page.getByRole("link", { name: "Sends in trouble" });
  await expect(sends).toContainText("1 unknown");

  await bridge.post({ type: "status", state: "login" });
  const yard = region(page, "Channels").getByRole("listitem").filter({ hasText: "yard" });
  await expect(yard).toContainText("Needs a login");

  const unknown = await api.GET("/api/v1/sends", { params: { query: { state: "unknown" } } });
  const id = unknown.data?.items[0]?.incident_id ?? 0;
  await api.POST("/api/v1/incidents/{id}/resolve", { params: { path: { id } } });
  await expect(sends).not.toContainText("unknown");
  await api.DELETE("/api/v1/groups/{group}", group);
  await api.DELETE("/api/v1/channels/{channel}", channel);
});

test("the first load is under 300 KB", async ({ page }) => {
  await page.goto("/");
  await expect(region(page, "Bookings under way")).toBeVisible();
  const bytes = await page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => entry instanceof PerformanceResourceTiming)
      .filter(({ name }) => !name.includes("/api/"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  test.info().annotations.push({ type: "bytes", description: String(bytes) });
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(300_000);
});
