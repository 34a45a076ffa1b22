/** Entering a hand on a score pad: the questions, and the hand that their answers come to. */

import type { Bid, Pad, PadHand } from "../wire";
import { listed, sentences, t } from "../words";
import { partsOf } from "./notation";

export const TRICKS = 10;

/** A hand as `pad.score` takes it. */
export type Entry = { bid: Bid; seat?: number; partner?: number; tricks: number[] };
/** One that waits to be sent, or one on the sheet. */
export type Hand = Entry | PadHand;

/** A seat, a bid or a number of tricks. Null is no bidder, no partner, or a hand that was thrown in. */
export type Reply = number | Bid | null;

type Contract = { seat: number; bid: Bid; partner?: number };
export type Question = Partial<Contract> &
  (
    | { asks: "bidder" | "bid" | "partner" | "misere" }
    | { asks: "tricks"; sides: number[]; most: number; needed?: number; mayThrowIn?: boolean }
  );

type Terms = Pick<Pad, "sides" | "ladder" | "no_contract">;

const sideOf = ({ sides }: Terms, seat: number) => sides.findIndex((seats) => seats.includes(seat));
const rungOf = ({ ladder }: Terms, bid: Bid) => ladder.find((rung) => rung.bid === bid);
const taken = (tricks: number[], sides: number[]) =>
  sides.reduce((sum, side) => sum + (tricks[side] ?? 0), 0);

function contractors(pad: Terms, { seat, partner }: Pick<Hand, "seat" | "partner">): number[] {
  return [seat, partner].flatMap((each) => (typeof each === "number" ? [sideOf(pad, each)] : []));
}

/** What is asked after these replies, or else the hand that they make. */
export function afterReplies(pad: Terms, replies: Reply[]): Question | Entry {
  const [seat, ...rest] = replies as [number | null | undefined, ...Reply[]];
  if (seat === undefined) return { asks: "bidder" };
  if (seat === null) {
    const isThrownIn = pad.no_contract === "thrown_in" || rest[0] === null;
    return isThrownIn ? { bid: "PASS", tricks: pad.sides.map(() => 0) } : countTricks(pad, undefined, rest);
  }
  const bid = rest.shift() as Bid | undefined;
  if (!bid) return { asks: "bid", seat };
  if (!rungOf(pad, bid)?.partner) return countTricks(pad, { seat, bid }, rest);
  const partner = rest.shift() as number | null | undefined;
  if (partner === undefined) return { asks: "partner", seat, bid };
  return countTricks(pad, { seat, bid, partner: partner ?? undefined }, rest);
}

/** The contractors' tricks are counted first and together. The last side has those that are left. */
function countTricks(pad: Terms, contract: Contract | undefined, counts: Reply[]): Question | Entry {
  const ours = contractors(pad, contract ?? {});
  const others = pad.sides.flatMap((_, side) => (ours.includes(side) ? [] : [[side]]));
  const isMisere = contract && rungOf(pad, contract.bid)?.misere;
  // Against a misère it does not matter who took the rest.
  const groups = contract ? [ours, ...others.slice(0, isMisere ? 1 : undefined)] : others;
  const tricks = pad.sides.map(() => 0);
  let most = TRICKS;
  for (const [turn, sides] of groups.entries()) {
    const count = turn === groups.length - 1 || most === 0 ? most : (counts[turn] as number | undefined);
    if (count === undefined) {
      if (isMisere) return { asks: "misere", ...contract };
      const needed = contract && sides === ours ? Number(partsOf(contract.bid)?.[0]) : undefined;
      const mayThrowIn = !contract && turn === 0 && pad.no_contract === "either";
      return { asks: "tricks", ...contract, sides, most, needed, mayThrowIn };
    }
    tricks[sides[0] ?? 0] = count;
    most -= count;
  }
  return { bid: "PASS", ...contract, tricks };
}

/** The reply to a question that would have given this hand. */
export function replyIn(pad: Terms, entry: Hand, question: Question): Reply {
  switch (question.asks) {
    case "bidder":
      return entry.seat ?? null;
    case "bid":
      return entry.bid;
    case "partner":
      return entry.partner ?? null;
    case "misere":
      return Math.min(1, taken(entry.tricks, contractors(pad, question)));
    case "tricks":
      return entry.tricks.some(Boolean) ? taken(entry.tricks, question.sides) : null;
  }
}

export function repliesOf(pad: Terms, entry: Hand): Reply[] {
  const replies: Reply[] = [];
  for (let step = afterReplies(pad, replies); "asks" in step; step = afterReplies(pad, replies))
    replies.push(replyIn(pad, entry, step));
  return replies;
}

export const isSameHand = (pad: Terms, one: Hand, other: Hand) =>
  repliesOf(pad, one).join() === repliesOf(pad, other).join();

export const namesOf = ({ names, sides }: Pick<Pad, "names" | "sides">, among: number[]) =>
  among.flatMap((side) => sides[side] ?? []).map((seat) => names[seat] ?? "");

/** All that was entered, for a hand that the server has yet to score, or to set beside another. */
export function entryInWords(pad: Terms & Pick<Pad, "names">, entry: Hand): string {
  const { bid, seat, partner, tricks } = entry;
  const ours = contractors(pad, entry);
  const isMisere = Boolean(rungOf(pad, bid)?.misere);
  const others = tricks.flatMap((figure, side) =>
    ours.includes(side) ? [] : [t("table.figure_of", { name: listed(namesOf(pad, [side])), figure })],
  );
  const contract = t("pad.entered", {
    name: pad.names[seat ?? -1],
    partner: pad.names[partner ?? -1],
    bid,
    misere: isMisere,
    tricks: taken(tricks, ours),
  });
  const hasMore = others.length > 1 && !isMisere && tricks.some(Boolean);
  return sentences(contract, hasMore && t("pad.tricks_of", { figures: listed(others, "list.comma") }));
}
