import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Doubt, Problem } from "./types";

/** An answer with an error status. Any other error of a call means that no answer came. */
export class ApiError extends Error {
  readonly doubts: Doubt[];

  constructor(
    readonly status: number,
    problem: Partial<Problem>,
  ) {
    super(problem.detail);
    this.doubts = problem.doubts ?? [];
  }
}

export function hasStatus(error: unknown, status: number): error is ApiError {
  return error instanceof ApiError && error.status === status;
}

export const doubtsOf = (error: unknown) => (error instanceof ApiError ? error.doubts : []);

/** The server understood and said no, so asking again would change nothing. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status < 500;
}

/** Passes a good response on, and throws an ApiError for any other. */
export async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  // A proxy in between may answer with a page instead of a problem.
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  throw new ApiError(response.status, problem);
}

export const api = createClient<paths>({ headers: { "X-Requested-With": "dashboard" } });
api.use({ onResponse: ({ response }) => accepted(response) });

export const inPath = <T>(path: T) => ({ params: { path } });

export async function bodyOf<T>(call: Promise<{ data?: T }>): Promise<T> {
  const { data } = await call;
  if (data === undefined) throw new Error("The answer has no body");
  return data;
}
