import { expect, test } from "vitest";
import { inviteLink, sharedOrigin, whoCanReach } from "../../src/logic/inviteLink";
import { t } from "../../src/words";

const [LOCAL, HOME, PUBLIC] = [
  "http://localhost:5000",
  "http://192.168.1.9:5000",
  "https://cards.example.org",
];

test.each([
  [LOCAL, null, undefined],
  ["http://[::1]:5000", HOME, HOME],
  [HOME, null, HOME],
  [HOME, PUBLIC, PUBLIC],
  ["http://den.local", HOME, "http://den.local"],
  [PUBLIC, HOME, PUBLIC],
])("opened at %s, with %s from the server, the link is to %s", (own, fromServer, shared) => {
  expect(sharedOrigin(own, fromServer)).toBe(shared);
});

test("it says who can open the link", () => {
  expect(whoCanReach(undefined)).toBe(t("invite.only_here"));
  expect(whoCanReach(HOME)).toBe(t("invite.same_wifi"));
  expect(whoCanReach(PUBLIC)).toBe(t("invite.only_a_name"));
});

test("on a members-only server the link has the code, or says that one is needed", () => {
  expect(inviteLink(PUBLIC, "/t/k7m2", "tea & cake")).toBe(`${PUBLIC}/t/k7m2?code=tea%20%26%20cake`);
  expect(inviteLink(PUBLIC, "/t/k7m2", null)).toBe(`${PUBLIC}/t/k7m2`);
  expect(whoCanReach(PUBLIC, "tea")).toContain(t("invite.has_code"));
  expect(whoCanReach(PUBLIC, null)).toContain(t("invite.needs_code"));
});
