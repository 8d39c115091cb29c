import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { deploy, workflow } from "./support/models";
import { button, card, confirm, expectUsable, field } from "./support/page";

test("incidents are retried in bulk, and one is skipped and logged @phone", async ({
  page,
  backstage,
}) => {
  const process = backstage.newReference();
  // Finance may not write in a chat, so this job fails.
  const job = `<extensionElements><zeebe:taskDefinition type="tell_customer" /></extensionElements>`;
  await deploy(backstage, workflow(process, `<serviceTask id="work">${job}</serviceTask>`));
  await page.goto("/incidents?role=finance");
  await expect(page.getByText("No incidents")).toBeVisible();

  const start = () => backstage.api.POST("/api/v1/instances", { body: { process } });
  const started = [await start(), await start()].map(({ data }) => data?.id ?? 0);
  await expect(card(page, process)).toHaveText([/Finance/, /Finance/]);
  await expectUsable(page);
  await page.getByLabel("Select all").check();
  await button(page, "Try 2 again").click();
  await page.getByText("Settled", { exact: true }).click();
  await expect(card(page, process).filter({ hasText: "Settled" })).toHaveCount(2);

  // Nothing was mended, so both have failed again.
  await page.goto(`/instances?process=${process}`);
  await expect(page.getByRole("listitem")).toHaveText([/Incident/, /Incident/]);
  await page.getByRole("link", { name: `#${started[0] ?? 0}` }).click();
  await expect(page.locator('[data-badge-of="work"]')).toHaveAttribute("title", "Incident");
  await button(page, "Skip the step").click();
  await field(page, "Variables").fill('{"paid": tru}');
  await confirm(page, "Skip the step");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("JSON");
  await field(page, "Variables").fill('{"paid": true}');
  await confirm(page, "Skip the step");
  await expect(page.getByText("Completed", { exact: true })).toBeVisible();
  await expect(page.getByRole("region", { name: "Variables" })).toContainText("paidtrue");

  await backstage.api.POST("/api/v1/instances/{id}/cancel", {
    params: { path: { id: started[1] ?? 0 } },
  });
  await page.goto("/audit");
  await expect(page.getByRole("listitem").nth(1)).toHaveText(
    /Settled the incident.*"paid":true.*admin/,
  );
  await expectUsable(page);
});

test("the checklist leads from an empty tenant to a first album @phone", async ({
  page,
  server,
}) => {
  await page.goto(await server.newTenant());
  await expect(page).toHaveURL("/start");
  await expectUsable(page);
  await button(page, "Add a drivers' group").click();
  await confirm(page, "Save");
  await button(page, "Add a customer's group").click();
  await page.getByRole("dialog").getByRole("textbox").first().fill("An Phú");
  await page.getByRole("dialog").getByRole("combobox", { name: "Customer" }).fill('An Phú, "JSC"');
  await confirm(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "Add a booking").click();
  await field(page, "Booking").fill("FIRST1001");
  await confirm(page, "Save");

  await page.getByRole("link", { name: "Open the chat" }).click();
  await field(page, "Caption").fill("bk FIRST1001");
  await page.locator("input[type=file]").setInputFiles("../samples/first-door.jpg");
  await button(page, "Send").click();
  await expect(card(page, "bk FIRST1001")).toContainText("Matched");
  await page.goto("/start");
  await expect(page.getByText("Your first album has found its booking")).toBeVisible();
});
