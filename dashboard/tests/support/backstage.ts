import { expect } from "@playwright/test";
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { paths } from "../../src/api/schema";
import type { Step, Task } from "../../src/api/types";
import { judgeContainer } from "../../src/numbers/container";
import type { Server } from "./server";

/** What drivers and other operators do while a test watches the dashboard. */
export class Backstage {
  readonly api;
  private serial = 100_000;

  constructor({ url, token }: Server) {
    this.api = createClient<paths>({ baseUrl: url, headers: { Authorization: `Bearer ${token}` } });
    this.api.use({
      onResponse: async ({ response }) => {
        if (!response.ok) throw new Error(`${response.url}: ${await response.text()}`);
      },
    });
  }

  // Tests share a server, so each takes numbers that no other has.
  newReference = () => `TEST${++this.serial}`;
  newSeal = () => `QS9${++this.serial}`;
  newContainer = () => withCheckDigit(`TSTU${++this.serial}`, "valid");

  async switchOn(...wanted: Step[]) {
    const { data } = await this.api.GET("/api/v1/settings");
    const steps = [...new Set([...(data?.steps ?? []), ...wanted])];
    await this.api.PUT("/api/v1/settings", { body: { steps } });
  }

  async importFile(...lines: string[]) {
    await this.api.POST("/api/v1/bookings/import", {
      headers: { "Content-Type": "text/csv" },
      body: lines.join("\n"),
      bodySerializer: (csv) => csv,
    });
  }

  /** Imports a booking with one move. */
  async book(size: string, customer = "Demo Customer") {
    const reference = this.newReference();
    await this.importFile("Booking,Customer,Type,Quantity", `${reference},${customer},${size},1`);
    return reference;
  }

  /** Makes a user, and gives the header that calls in their name. */
  async colleague(user: string, ...roles: string[]) {
    const params = { path: { user } };
    await this.api.PUT("/api/v1/users/{user}", { params, body: { roles } });
    const { data } = await this.api.POST("/api/v1/users/{user}/tokens", { params });
    return { Authorization: `Bearer ${data?.token ?? ""}` };
  }

  async post(text: string, photos: Record<string, Buffer> = {}, group = "drivers") {
    // A sender of its own, or the message could be taken as following an earlier one.
    const sender = `Driver ${++this.serial}`;
    const fields = { id: randomUUID(), sender, text };
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.append(name, value);
    for (const [name, content] of Object.entries(photos)) {
      form.append("photo", new Blob([new Uint8Array(content)]), name);
    }
    await this.api.POST("/api/v1/chat/{group}/messages", {
      params: { path: { group } },
      body: fields,
      bodySerializer: () => form,
    });
  }

  /** Reports a container with a wrong check digit, and waits for the review that it causes. */
  async mistypedReport() {
    const reference = await this.book("40HC");
    const [container, seal] = [this.newContainer(), this.newSeal()];
    const mistyped = withCheckDigit(container.slice(0, 10), "wrong_digit");
    await this.post(`bk ${reference} cont ${mistyped} seal ${seal}`);
    return { reference, container, mistyped, seal, task: await this.taskOf(reference) };
  }

  /** Books and reports a container, and waits until the customer has been told. */
  async finishedMove() {
    const reference = await this.book("40HC");
    const [container, seal] = [this.newContainer(), this.newSeal()];
    await this.post(`bk ${reference} cont ${container} seal ${seal}`);
    await expect.poll(() => this.toldAbout(reference)).toHaveLength(1);
    return { reference, container, seal };
  }

  /** The customer's messages that hold a text, newest first. */
  async toldAbout(q: string) {
    const { data } = await this.api.GET("/api/v1/chat/{group}/messages", {
      params: { path: { group: "customer" }, query: { q } },
    });
    return data?.items.map((message) => message.text);
  }

  async caseOf(reference: string) {
    const { data } = await this.api.GET("/api/v1/cases", { params: { query: { reference } } });
    return data?.items[0];
  }

  async movesOf(reference: string) {
    return (await this.caseOf(reference))?.moves;
  }

  async openTasks() {
    const { data } = await this.api.GET("/api/v1/tasks", {
      params: { query: { state: "open", limit: 1000 } },
    });
    return data?.items ?? [];
  }

  /** Waits for a task that is on a booking, or names it. The demo and other tests have tasks of their own. */
  async taskOf(reference: string, type = "review_cont_seal") {
    const find = async () =>
      (await this.openTasks()).find(
        (task) =>
          task.type === type &&
          (task.reference === reference || task.message?.text.includes(reference)),
      );
    await expect.poll(find).toBeDefined();
    const task = await find();
    if (!task) throw new Error(`The task of ${reference} has gone`);
    return task;
  }

  async reject({ id }: Task) {
    await this.api.POST("/api/v1/tasks/{id}/complete", {
      params: { path: { id } },
      body: { decision: "reject" },
    });
  }
}

function withCheckDigit(start: string, verdict: "valid" | "wrong_digit"): string {
  const numbers = Array.from("0123456789", (digit) => start + digit);
  const number = numbers.find((candidate) => judgeContainer(candidate) === verdict);
  if (!number) throw new Error(`${start} does not begin a container number`);
  return number;
}
