import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, card, choice, confirm, expectUsable, field } from "./support/page";

test("a customer's order starts from their message, and becomes a booking @phone-only", async ({
  page,
  backstage,
}) => {
  await backstage.switchOn("orders");
  const reference = backstage.newReference();
  await backstage.post(`Bên em đặt 2x40HC bk ${reference}, đóng hàng 8h sáng mai`, {}, "customer");
  await page.goto(`/review/${(await backstage.taskOf(reference, "take_order")).id}`);

  await expect(field(page, "Booking")).toHaveValue(reference);
  await expect(choice(page, "Customer")).toHaveValue("Demo Customer");
  await expect(page.getByLabel("Quantity")).toHaveValue("2");
  const nextYear = new Date().getFullYear() + 1;
  await page.getByLabel("Cut-off", { exact: true }).fill(`${nextYear}-03-20T17:00`);
  await expect(field(page, "Vessel")).toBeHidden();
  await page.getByText("More fields").click();
  await field(page, "Vessel").fill("Sao Mai 12");
  await expectUsable(page);
  await button(page, "Create the booking").click();

  await expect.poll(() => backstage.movesOf(reference)).toHaveLength(2);
  await page.goto(`/cases/${(await backstage.caseOf(reference))?.id ?? ""}`);
  await expect(page.getByRole("link", { name: `20/03/${nextYear}, 17:00` })).toBeVisible();
  await expect(page.getByRole("link", { name: "Sao Mai 12: evidence" })).toBeVisible();
});

test("a box gets a truck and a cost, moves to another booking, and comes back", async ({
  page,
  backstage,
}) => {
  await backstage.switchOn("costs");
  const { reference, container } = await backstage.finishedMove();
  const other = await backstage.book("40HC");
  const path = `/cases/${(await backstage.caseOf(reference))?.id ?? ""}`;
  await page.goto(path);
  await button(page, "Assign a truck").click();
  await field(page, "Plate").fill("51C-123.45");
  await confirm(page, "Save");
  await expect(page.getByRole("region", { name: "Move 1" })).toContainText("51C12345");

  await button(page, "New task").click();
  await page.getByRole("menuitem", { name: "Record a cost" }).click();
  await choice(page, "Kind of cost").selectOption("Paid on the customer's behalf");
  await choice(page, "Container").selectOption(container);
  await field(page, "Amount").fill("1250000");
  await field(page, "What for").fill("Lift off");
  await expect(field(page, "Amount")).toHaveValue("1,250,000");
  await button(page, "Confirm").click();
  await expect(page.getByText(`${reference}: Done`)).toBeVisible();

  await page.goto(path);
  await expect(page.getByRole("region", { name: "Money" })).toContainText("1,250,000 ₫");
  await button(page, "Move the box").click();
  await choice(page, "Booking").fill(other);
  await confirm(page, "Confirm");
  await expect.poll(() => backstage.movesOf(other)).toMatchObject([{ container }]);
  await button(page, "Undo").click();
  await expect(page.getByText("Undone by admin")).toBeVisible();
  expect(await backstage.movesOf(reference)).toMatchObject([{ container }]);
  await expectUsable(page);
});

test("a review goes to the Supervisor, who overrides with a reason", async ({
  page,
  backstage,
}) => {
  const { reference, mistyped, task } = await backstage.mistypedReport();
  await page.goto(`/review/${task.id}`);
  await expect(field(page, "Container")).toHaveValue(mistyped);
  await expect(field(page, "Reason for overriding")).toBeHidden();
  await button(page, "Pass to the Supervisor").click();
  await expect(page).not.toHaveURL(`/review/${task.id}`);

  await choice(page, "Role").selectOption("supervisor");
  await page.getByRole("navigation", { name: "Open tasks" }).getByText(reference).click();
  await field(page, "Reason for overriding").fill("Painted so on the door");
  await button(page, "Approve").click();
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ container: mistyped }]);
});

test("a customer with no group is told by hand @phone-only", async ({ page, backstage }) => {
  await page.context().grantPermissions(["clipboard-read"]);
  const reference = await backstage.book("40HC", `Khách ${backstage.newReference()}`);
  const container = backstage.newContainer();
  await backstage.post(`bk ${reference} cont ${container} seal ${backstage.newSeal()}`);
  await page.goto("/not-told");

  const notice = card(page, reference);
  await notice.getByRole("button", { name: "Copy" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(container);
  await expectUsable(page);
  await notice.getByRole("button", { name: "Done" }).click();
  await expect(notice).toBeHidden();
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ customer_told: true }]);
});
