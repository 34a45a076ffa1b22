import { BASE } from "../browser/base";
import type { Action, Failure } from "../wire";

const TIMEOUT_MS = 15_000;

/** A request or command that the server refused, or did not answer. The message is fit to show to a player. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** What the user may do instead. */
    readonly actions: Action[] = [],
  ) {
    super(message);
  }
}

export const isRefusal = (error: unknown, ...codes: string[]) =>
  error instanceof Refused && codes.includes(error.code);

/** `route` is a method and a path, such as "GET /api/me". */
export async function request<T>(route: string, body?: object, token?: string): Promise<T> {
  const [method, path = ""] = route.split(" ");
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const response = await fetch(BASE + path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: stop.signal,
    });
    clearTimeout(timer);
    const answer = await response.json();
    if (response.ok) return answer;
    const { code, message } = (answer as Failure).error;
    throw new Refused(code, message);
  } catch (error) {
    throw error instanceof Refused
      ? error
      : new Refused("unavailable", "The server did not answer. Try again.");
  } finally {
    clearTimeout(timer);
  }
}
