import { BASE } from "../browser/base";
import { language } from "../browser/language";
import { isSafeForPasswords } from "../logic/homeNetwork";
import type { Action, Failure } from "../wire";
import { t } from "../words";

export const TIMEOUT_MS = 15_000;

/** A request or command that the server refused, or did not answer. The message is fit to show to a player. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Names the server's message, whatever its language. */
    readonly id = "",
    /** What the user may do instead. */
    readonly actions: Action[] = [],
  ) {
    super(message);
  }
}

export const isRefusal = (error: unknown, ...codes: string[]) =>
  error instanceof Refused && codes.includes(error.code);

export const isBan = (error: unknown) =>
  error instanceof Refused && error.id === "refusal.banned_from_server";

/** Whether the server lets this person do nothing at all, which a page of its own then explains. */
export const keepsOut = (error: unknown) => isBan(error) || isRefusal(error, "invitation_needed");

/** `route` is a method and a path, such as "GET /api/me". */
export const request = <T>(route: string, body?: object, token?: string): Promise<T> =>
  call(route, body, token, (response) => response.json());

/** GET a route whose answer is not JSON. */
export const download = (path: string, token?: string): Promise<Blob> =>
  call(`GET ${path}`, undefined, token, (response) => response.blob());

/** Why no password is sent from this page, if that is so. */
export const whyNoPasswords = (): string | undefined =>
  isSafeForPasswords(location) ? undefined : t("connection.no_https");

export async function call<T>(
  route: string,
  body: object | undefined,
  token: string | undefined,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  const hasPassword = body !== undefined && "password" in body && Boolean(body.password);
  if (hasPassword && !isSafeForPasswords(location)) throw new Refused("insecure", t("connection.no_https"));
  const [method, path = ""] = route.split(" ");
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const headers = {
      "Content-Type": "application/json",
      "Accept-Language": language,
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const response = await fetch(BASE + path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: stop.signal,
      // A redirect would send the password on to wherever it leads.
      redirect: hasPassword ? "error" : "follow",
    });
    clearTimeout(timer);
    if (response.ok) return await read(response);
    const { code, message, id } = ((await response.json()) as Failure).error;
    throw new Refused(code, message, id);
  } catch (error) {
    throw error instanceof Refused ? error : new Refused("unavailable", t("connection.try_again"));
  } finally {
    clearTimeout(timer);
  }
}
