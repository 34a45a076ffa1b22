import type { Failure } from "../wire";

const PATIENCE_MS = 15_000;

/** The server's no, or its silence. The message is fit to show to a player. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isRefusal = (error: unknown, ...codes: string[]) =>
  error instanceof Refused && codes.includes(error.code);

export const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

export async function request<T>(line: string, body?: object, token?: string): Promise<T> {
  const [method, url = ""] = line.split(" ");
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: stop.signal });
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
