import { expect, test } from "vitest";
import { draftOf, linkTo, MOST_SETS, readLink, rulesOf, setWith, withSet } from "../../src/logic/houseRules";
import type { Value } from "../../src/logic/settings";
import type { Catalogue, Option } from "../../src/wire";

const option = (name: string, values: Value[], unless?: Option["unless"]): Option => ({
  name,
  title: name,
  choices: values.map((value) => ({ value, label: `${value}`, description: "" })),
  unless,
});
const NEW_ZEALAND = { preset: "new_zealand", last_raise: true, raise_to: "any", hands: null } as const;
const CATALOGUE = {
  presets: [{ name: "new_zealand", rules: NEW_ZEALAND }],
  options: [
    option("last_raise", [false, true]),
    option("raise_to", ["same_suit", "any"], [{ last_raise: [false] }]),
    option("hands", [null]),
  ],
  groups: [{ name: "auction", title: "", options: ["last_raise", "raise_to", "hands"] }],
} as Catalogue;

test("an option that stops applying cannot conflict, and has its preset's value when it applies again", () => {
  const without = rulesOf(CATALOGUE, { ...NEW_ZEALAND, last_raise: false });
  expect(without.raise_to).toBe("same_suit");
  expect(rulesOf(CATALOGUE, { ...draftOf(CATALOGUE, without), last_raise: true })).toEqual(NEW_ZEALAND);
});

test("rules that were saved before there was an option have its classic value", () => {
  expect(draftOf(CATALOGUE, { preset: "new_zealand", last_raise: true }).raise_to).toBe("same_suit");
});

test("a set is renamed or replaced, and only so many are kept", () => {
  const sets = Array.from({ length: MOST_SETS }, (_, hands) => ({
    name: `Set ${hands}`,
    rules: { ...NEW_ZEALAND, hands },
  }));
  expect(withSet(CATALOGUE, sets, "One more", NEW_ZEALAND)).toBeUndefined();
  for (const [name, rules] of [
    ["Gran", { ...NEW_ZEALAND, hands: 3 }],
    ["set 3", NEW_ZEALAND],
  ] as const) {
    const now = withSet(CATALOGUE, sets, name, rules) ?? [];
    expect([now.length, setWith(CATALOGUE, now, rules)?.name]).toEqual([MOST_SETS, name]);
  }
});

test.each(["", ".", ").", "%22", "!"])("a link is read with %j after it", (after) => {
  const [text, name] = ["classic,misere_value:130", "Mémé & co. (<b>)"];
  expect(readLink(new URL(linkTo(text, name) + after, "http://cards.test").search)).toEqual({ name, text });
});

test("a name from a link is one short line", () => {
  expect(readLink(`?name=%E2%80%AEa%0Ab${"c".repeat(99)}&rules=classic`)?.name).toBe(`a b${"c".repeat(37)}`);
});
