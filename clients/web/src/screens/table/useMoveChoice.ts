import { useEffect, useRef, useState } from "preact/hooks";
import { announce, messageOf, tell, untell } from "../../browser/notices";
import { firstGame } from "../../browser/preferences";
import { noteCardOrigin } from "../../components/cardFlight";
import type { Command, Update } from "../../logic/messages";
import {
  choiceAt,
  confirm,
  hinted,
  isBounce,
  type Outcome,
  type Selection,
  touchBid,
  touchCall,
  touchCard,
  unlessMoved,
} from "../../logic/moveChoice";
import { isRefusal } from "../../net/http";
import { perform, send } from "../../net/socket";
import type { Bid, Card, Suit } from "../../wire";

export type MoveControls = ReturnType<typeof useMoveChoice>;

let lastPointer = "";
addEventListener("pointerdown", (event) => (lastPointer = event.pointerType), true);
addEventListener("keydown", () => (lastPointer = ""), true);

/** Keeps the player's selection, and carries out what `logic/moveChoice` decides. `deliver` sends a move. */
export function useMoveChoice(update: Update, deliver: (move: Command) => Promise<unknown> = perform) {
  const [kept, setKept] = useState<Selection>();
  const touchedAt = useRef(0);
  const choice = choiceAt(update, kept);
  const { table, selection } = choice;
  const { turn } = selection;

  // What is said about a move is true only of its turn.
  const told = useRef("");
  const tellForNow = (text: string) => {
    told.current = text;
    tell(text);
  };
  const tellRefusal = (error: unknown) => isRefusal(error, "stale") || tellForNow(messageOf(error));
  useEffect(() => () => untell(told.current), [turn, choice.obstacle]);

  const sendMove = async (move: Command) => {
    if (move.command === "play") noteCardOrigin(move.card);
    try {
      await deliver(move);
    } catch (error) {
      tellRefusal(error);
      setKept((now) => (now?.turn === turn ? { ...now, sent: false } : now));
    }
  };
  const carryOut = (outcome: Outcome) => {
    if (outcome.select) setKept(outcome.select);
    if (outcome.send) void sendMove(outcome.send);
    if (outcome.explain) deliver(outcome.explain).catch(tellRefusal);
    if (outcome.tell) tellForNow(outcome.tell);
  };
  const bounced = () => {
    const before = touchedAt.current;
    touchedAt.current = performance.now();
    return isBounce(lastPointer, touchedAt.current - before);
  };

  return {
    ...choice,
    touchBid: (bid: Bid) => carryOut(touchBid(choice, bid, bounced())),
    touchCard: (card: Card) => carryOut(touchCard(choice, card, bounced())),
    touchCall: (call: Card | null) => carryOut(touchCall(choice, call, bounced())),
    confirm: (suit?: Suit | null) => carryOut(confirm(choice, suit)),
    cancel: () => setKept({ ...selection, asking: false, calling: false }),
    askForHint: async () => {
      const suggested = hinted(turn, await send("hint", { table, turn }));
      firstGame.value = null;
      announce(suggested.hint);
      setKept((now) => unlessMoved(now, suggested));
    },
  };
}
