/** The offer or the request for a seat that is waiting for an answer. */

import { allActions } from "./actions";
import type { Command, Update } from "./messages";
import { offerPhrase } from "./narration";
import { nameOf, seatingAt } from "./seating";

export type Question = {
  id: string;
  words: string;
  deadline?: number;
  /** Empty unless the viewer is one who must answer. */
  answers: { label: string; command: Command }[];
};

export const questionAt = (update: Update) => offerAt(update) ?? seatRequestAt(update);

function offerAt(update: Update): Question | undefined {
  const { table, view, you } = update;
  const { offer } = view;
  if (!offer) return undefined;
  const answer = (label: string, accept: boolean) => ({
    label,
    command: { command: "answer", table, offer: offer.id, accept } as const,
  });
  const yes = answer(offer.kind === "concede" ? "Concede" : "Agree", true);
  return {
    id: `offer ${offer.id}`,
    words: `${nameOf(seatingAt(update), offer.seat)} ${offerPhrase(offer, view)}.`,
    deadline: offer.deadline,
    answers: you && offer.waiting_for.includes(you.seat) ? [yes, answer("Refuse", false)] : [],
  };
}

export function seatRequestAt(update: Update): Question | undefined {
  const commands = allActions(update, "table.answer_seat");
  const seat = commands[0]?.seat;
  const holder = seat === undefined ? undefined : update.view.seats[seat];
  if (!holder?.asked_by) return undefined;
  return {
    id: `seat ${seat} ${holder.asked_by.id}`,
    words: `${holder.asked_by.name} asks for ${holder.name}'s seat.`,
    answers: commands
      .filter((command) => command.seat === seat)
      .map((command) => ({ label: command.accept ? "Give it" : "Refuse", command })),
  };
}
