import { expect, test } from "vitest";
import {
  choiceOf,
  formValues,
  sameRules,
  settingsInWords,
  spellOut,
  type Value,
  withPlayers,
  withPreset,
} from "../../src/logic/settings";
import type { Catalogue, Choice, Option } from "../../src/wire";
import { t } from "../../src/words";
import { CLASSIC, SETTINGS, update } from "../updates";

const choice = (value: Value, more: Partial<Choice> = {}): Choice => ({
  value,
  label: `${value}`,
  description: "",
  ...more,
});
const option = (name: string, ...choices: Choice[]): Option => ({ name, title: name, choices });
const PUBLISHED = [
  option("private", choice(false), choice(true, { suggests: { turn_seconds: 0 } })),
  option("rated", choice(false), choice(true, { requires: { hints: false } })),
  option("turn_seconds", choice(45, { label: "45 seconds a move" }), choice(0, { label: "no clock" })),
  option("hints", choice("auto"), choice(true), choice(false)),
];

test("a new table has each setting's first choice", () => {
  expect(formValues(PUBLISHED, {})).toEqual({
    private: false,
    rated: false,
    turn_seconds: 45,
    hints: "auto",
  });
});

test("a suggestion changes only what is untouched, and only at a new table", () => {
  expect(formValues(PUBLISHED, { private: true }).turn_seconds).toBe(0);
  expect(formValues(PUBLISHED, { private: true, turn_seconds: 45 }).turn_seconds).toBe(45);
  expect(
    formValues(PUBLISHED, { private: true }, { ...SETTINGS, private: false, turn_seconds: 45 }).turn_seconds,
  ).toBe(45);
});

test("a requirement overrides a choice for as long as it applies", () => {
  expect(formValues(PUBLISHED, { hints: true, rated: true }).hints).toBe(false);
  expect(formValues(PUBLISHED, { hints: true, rated: false }).hints).toBe(true);
});

test("a table's form opens on its settings, with automatic hints still automatic", () => {
  expect(formValues(PUBLISHED, {}, { ...SETTINGS, hints: true, hints_auto: true })).toEqual({
    private: true,
    rated: false,
    turn_seconds: 0,
    hints: "auto",
  });
});

test("a rule that is left out has its first choice, but null is a value", () => {
  const options = [option("slam", choice(true), choice(false)), option("hands", choice(4), choice(null))];
  expect(spellOut(options, { hands: null })).toEqual({ slam: true, hands: null });
  expect(sameRules(options, {}, { slam: true })).toBe(true);
  expect(sameRules(options, {}, { slam: false })).toBe(false);
});

test("a clock that the server does not list is worded too", () => {
  expect(choiceOf(PUBLISHED[2] as Option, 20).label).toBe(t("lobby.unlisted_clock", { time: "20 seconds" }));
  expect(choiceOf(PUBLISHED[2] as Option, 129_600).label).toContain("1 day and 12 hours");
});

test("settings are told in the server's words, with why a game no longer counts", () => {
  const settings = { ...SETTINGS, summary: ["classic", "no clock"] };
  const { view } = update({ view: { set: true, settings, unrated: "Eli left, so it is not rated." } });
  expect(settingsInWords(view)).toBe(
    `Classic · no clock · ${t("lobby.set_deals")} · Eli left, so it is not rated.`,
  );
});

const QUEBEC = { ...CLASSIC, preset: "quebec", kitty: 6 };
const CATALOGUE = {
  presets: [{ name: "quebec", rules: QUEBEC }],
  options: [
    option(
      "players",
      choice(4, { requires: { teams: 2 } }),
      choice(5, { requires: { teams: 2, kitty: 3 } }),
      choice(6, { requires: { kitty: 3 } }),
    ),
    option("teams", choice(2), choice(3)),
    option("kitty", choice(3), choice(6)),
  ],
} as Catalogue;

test("a number of players fixes some rules, and gives them back when it changes", () => {
  const five = withPlayers(CATALOGUE, { ...QUEBEC, slam: false }, 5);
  expect(five).toMatchObject({ players: 5, kitty: 3, slam: false });
  expect(withPlayers(CATALOGUE, five, 4)).toMatchObject({ players: 4, kitty: 6, slam: false });
  expect(withPlayers(CATALOGUE, { players: 6, teams: 3 }, 5).teams).toBe(2);
});

test("a preset keeps the number of players and the teams", () => {
  expect(withPreset(CATALOGUE, { players: 6, teams: 3 }, QUEBEC)).toEqual({
    ...QUEBEC,
    players: 6,
    teams: 3,
    kitty: 3,
  });
});
