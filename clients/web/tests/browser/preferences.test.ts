import { beforeEach, expect, test, vi } from "vitest";
import { CLASSIC } from "../updates";

const signedIn = (name: string, username: string | null) => ({
  token: `${name}'s`,
  user: { id: name, name, bot: false, username },
});

// Every key that the first release wrote. Players' browsers hold these, so they must always open.
const FIRST_RELEASE = {
  "four-colours": true,
  "large-print": true,
  sound: true,
  rules: CLASSIC,
  muted: ["eli"],
  identity: signedIn("Ada", "Ada"),
  "guest-before": signedIn("Guest", null),
  receipts: [{ table: "k7m2", commitment: "c0", set: false, entropy: "b" }],
};

beforeEach(() => {
  vi.resetModules();
});

test("what the first release stored opens whole", async () => {
  for (const [name, value] of Object.entries(FIRST_RELEASE))
    localStorage.setItem(`fivehundred.${name}`, JSON.stringify({ format: 1, value }));
  Object.assign(globalThis, { location: new URL("http://127.0.0.1") });
  const { fourColours, largePrint, sound, muted, withChosenRules } = await import(
    "../../src/browser/preferences"
  );
  const { identity, dropIdentity } = await import("../../src/net/identity");
  const { receiptFor } = await import("../../src/net/receipts");
  expect([fourColours.value, largePrint.value, sound.value, muted.value]).toEqual([
    true,
    true,
    true,
    ["eli"],
  ]);
  expect(withChosenRules()).toEqual({ rules: CLASSIC });
  expect(receiptFor("k7m2")).toEqual(FIRST_RELEASE.receipts[0]);
  expect(identity.value).toEqual(FIRST_RELEASE.identity);
  dropIdentity("Ada's");
  expect(identity.value).toEqual(FIRST_RELEASE["guest-before"]);
});

test("with no rules chosen, none are sent, so the server's apply", async () => {
  const { withChosenRules } = await import("../../src/browser/preferences");
  expect(withChosenRules()).toEqual({});
});

test("muting toggles, and keeps the last 500", async () => {
  const { muted, toggleMute } = await import("../../src/browser/preferences");
  for (let user = 0; user <= 500; user++) toggleMute(`${user}`);
  toggleMute("1");
  expect([muted.value.length, muted.value[0]]).toEqual([499, "2"]);
});
