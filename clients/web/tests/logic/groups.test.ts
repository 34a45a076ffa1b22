import { expect, test } from "vitest";
import { hereFirst, whoIsHere } from "../../src/logic/groups";
import type { Group } from "../../src/wire";
import { t } from "../../src/words";

const groupOf = (here: string[], away: string[] = []) =>
  ({
    members: [...away, ...here].map((name) => ({ id: name, name, here: here.includes(name) })),
  }) as Group;

test("the reader is not told that they are here", () => {
  expect(whoIsHere(groupOf(["Tom", "Nan", "Mia"], ["Ada"]), "Nan")).toBe(
    t("group.here", { count: 2, names: ["Mia", "Tom"] }),
  );
  expect(whoIsHere(groupOf(["Nan"], ["Ada"]), "Nan")).toBe(t("group.here", { count: 0, names: [] }));
  expect(whoIsHere(groupOf([..."abcdefgh"]), "a")).toBe(t("group.many_here", { count: 7 }));
});

test("those who are here come after the reader, and before the rest", () => {
  const order = hereFirst(groupOf(["Tom", "Nan", "Mia"], ["Ada"]), "Nan");
  expect(order.map(({ name }) => name)).toEqual(["Nan", "Mia", "Tom", "Ada"]);
});
