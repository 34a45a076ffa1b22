import { expect, test } from "vitest";
import { stored } from "../../src/browser/stored";

test("a value outlasts a reload", () => {
  stored("sound", false).value = true;
  expect(localStorage.getItem("fivehundred.sound")).toBe('{"format":1,"value":true}');
  expect(stored("sound", false).value).toBe(true);
});

test.each(["{", "null", '{"format":2,"value":true}'])("%s is read as the default, and left alone", (text) => {
  localStorage.setItem("fivehundred.sound", text);
  expect(stored("sound", false).value).toBe(false);
  expect(localStorage.getItem("fivehundred.sound")).toBe(text);
});

test("a change in another tab arrives", () => {
  const here = stored("sound", false);
  stored("sound", false).value = true;
  dispatchEvent(Object.assign(new Event("storage"), { key: "fivehundred.sound" }));
  expect(here.value).toBe(true);
});

test("where storage is refused, a value lasts for the tab", () => {
  localStorage.getItem = localStorage.setItem = () => {
    throw new Error("SecurityError");
  };
  const sound = stored("sound", false);
  sound.value = true;
  expect(sound.value).toBe(true);
});
