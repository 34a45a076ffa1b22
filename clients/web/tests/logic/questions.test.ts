import { expect, test } from "vitest";
import { questionAt } from "../../src/logic/questions";
import type { Action, OfferView } from "../../src/wire";
import { seat, update } from "../updates";

const offer: OfferView = { id: 4, kind: "concede", seat: 0, waiting_for: [2], deadline: 30_000 };

test("everyone sees an offer and its deadline, and the button that concedes says so", () => {
  const asked = { id: "offer 4", words: "Nora proposes to concede the game.", deadline: 30_000 };
  const command = { command: "answer", table: "k7m2", offer: 4 };
  expect(questionAt(update({ view: { offer } }))).toEqual({
    ...asked,
    answers: [
      { label: "Concede", command: { ...command, accept: true } },
      { label: "Refuse", command: { ...command, accept: false } },
    ],
  });
  for (const you of [{ seat: 1 }, null])
    expect(questionAt(update({ view: { offer }, you }))).toEqual({ ...asked, answers: [] });
});

test("a request for a seat is put only to whoever may answer it", () => {
  const view = { seats: [seat("Nora", { asked_by: { id: "bea", name: "Bea" } })] };
  const actions = [true, false].map(
    (accept): Action => ({ command: "table.answer_seat", seat: 0, user: "bea", accept }),
  );
  expect(questionAt(update({ view }))).toBeUndefined();
  expect(questionAt(update({ view, actions, you: null }))).toMatchObject({
    words: "Bea asks for Nora's seat.",
    answers: [
      { label: "Give it", command: { accept: true } },
      { label: "Refuse", command: { accept: false } },
    ],
  });
});
