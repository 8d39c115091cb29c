import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, card, confirm, expectUsable, field } from "./support/page";

test("the doubtful sample reaches the customer only after review @phone", async ({
  page,
  backstage,
}) => {
  await page.goto("/chat?group=drivers");
  await button(page, "Doubtful album").click();
  await card(page, "bk DEMO1003").getByRole("link", { name: "awaits review" }).click();

  await expect(page.getByRole("alert")).toContainText("The check digit of QSDU731264 is missing");
  await expect(page.getByRole("button", { name: /^Where .* was read/ })).toHaveCount(2);
  expect(await backstage.toldAbout("DEMO1003")).toEqual([]);

  const candidate = page.getByRole("button", { name: "Use QSDU731264 (Photo" });
  await field(page, "Container").fill("QSDU737264");
  await expect(candidate.locator("mark")).toHaveText("1");
  await expectUsable(page);
  await candidate.click();
  await expect(field(page, "Container")).toHaveValue("QSDU731264");

  await field(page, "Container").fill("QSDU7312642");
  await button(page, "Approve").click();
  await expect(page.getByText("DEMO1003: Approved")).toBeVisible();
  await page.goto("/chat?group=customer");
  await expect(card(page, "DEMO1003")).toContainText("container QSDU7312642, seal QS4471936");
});

test("a number is corrected by keyboard, and the next task opens", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  const oldest = await backstage.mistypedReport();
  const newest = await backstage.mistypedReport();
  await page.goto(`/review/${oldest.task.id}`);
  const container = field(page, "Container");
  await expect(container).toHaveValue(oldest.mistyped);
  await expect(container).toBeFocused();
  await expect(container).toHaveAccessibleDescription(/does not fit/);
  await expect(page.locator("main")).not.toContainText(oldest.container);

  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert", { name: "Not accepted" })).toContainText(oldest.mistyped);
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await expect(container).toHaveAccessibleDescription("Needs 4 letters and 7 digits");
  await page.keyboard.type(oldest.container.slice(-1));
  await expect(container).toHaveAccessibleDescription("The check digit fits");

  await page.keyboard.down("Enter");
  await expect(container).toHaveValue(newest.mistyped);
  await expect
    .poll(() => backstage.toldAbout(oldest.reference))
    .toEqual([expect.stringContaining(oldest.container)]);

  // The key is still down, and must not approve a task that nobody has looked at.
  await container.fill(newest.container);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await button(page, "Reject").click();
  await confirm(page, "Reject");
  await expect(page.getByText(`${newest.reference}: Rejected`)).toBeVisible();
  expect(await backstage.movesOf(newest.reference)).toMatchObject([{ container: null }]);
});

test("a box replaces another, and the customer gets a correction @phone", async ({
  page,
  backstage,
}) => {
  const old = await backstage.finishedMove();
  const [container, seal] = [backstage.newContainer(), backstage.newSeal()];
  await backstage.post(`bk ${old.reference} cont ${container} seal ${seal}`);
  await page.goto(`/review/${(await backstage.taskOf(old.reference)).id}`);

  await expect(page.getByRole("alert")).toContainText("no free move");
  await page
    .getByRole("combobox", { name: "Move" })
    .selectOption(`Move 1 · 40HC (45G1) · replace ${old.container}`);
  await button(page, "Approve").click();
  await expect
    .poll(() => backstage.toldAbout(container))
    .toEqual([expect.stringMatching(/^Correction/)]);

  await page.goto(`/cases?q=${container}`);
  await page.getByRole("link", { name: old.reference }).click();
  await page.getByRole("link", { name: `${container}: evidence` }).click();
  await expect(card(page, "Current")).toContainText(container);
  await expect(card(page, "Superseded")).toContainText(old.container);
});

test("where no number was found, the whole photo is shown to type from", async ({
  page,
  backstage,
}) => {
  const reference = await backstage.book("40HC");
  await backstage.post(`bk ${reference}`, { "blank.png": await page.screenshot() });
  await page.goto(`/review/${(await backstage.taskOf(reference)).id}`);

  await expect(page.getByRole("alert")).toContainText("No container number was found");
  await expect(page.getByRole("button", { name: "Open photo blank.png" })).toHaveCount(2);
  const container = backstage.newContainer();
  await field(page, "Container").fill(container);
  await button(page, "Approve").click();
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ container }]);
});

test("boxes are added and removed", async ({ page, backstage }) => {
  const { reference, mistyped, task } = await backstage.mistypedReport();
  const container = backstage.newContainer();
  await page.goto(`/review/${task.id}`);
  await button(page, "Add a box").click();
  await expect(field(page, "Container").first()).toHaveValue(mistyped);
  await field(page, "Container").last().fill(container.toLowerCase());
  await button(page, "Remove box").first().click();
  await button(page, "Approve").click();
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ container, seal: null }]);
});

test("a claimed task is for its holder alone", async ({ page, backstage }) => {
  const { task } = await backstage.mistypedReport();
  const headers = await backstage.colleague("Lan", "field_operations");
  const asLan = { params: { path: { id: task.id } }, headers };
  await backstage.api.POST("/api/v1/tasks/{id}/claim", asLan);
  await page.goto(`/review/${task.id}`);
  await expect(page.getByText("Lan has claimed this task")).toBeVisible();
  await expect(button(page, "Approve")).toBeDisabled();

  await button(page, "Take over").click();
  await expect(button(page, "Approve")).toBeEnabled();
  await button(page, "Give back").click();
  await button(page, "Claim").click();
  await expect(page.getByText("You have claimed it")).toBeVisible();
  await expect(backstage.api.POST("/api/v1/tasks/{id}/claim", asLan)).rejects.toThrow("409");
  await backstage.reject(task);
});

test("an answer that comes second is told so", async ({ page, backstage, expectedErrors }) => {
  expectedErrors.push(/409/);
  const { container, task } = await backstage.mistypedReport();
  await page.route("**/complete", async (route) => {
    await backstage.reject(task);
    await route.continue();
  });
  await page.goto(`/review/${task.id}`);
  await field(page, "Container").fill(container);
  await button(page, "Approve").click();
  await expect(page.getByText("Someone else settled this task first")).toBeVisible();
  await button(page, "Next task").click();
  await expect(page).not.toHaveURL(`/review/${task.id}`);
});
