/** The move that a player is putting together. Nothing is sent on the first touch. */

import { useRef, useState } from "preact/hooks";
import { announce, attempt, tell } from "../app/notices";
import { isRefusal } from "../net/http";
import { send } from "../net/line";
import type { Bid, Card, Suit } from "../wire";
import { bidWords, cardWords, listed, SUIT_NAMES } from "../words/notation";
import type { Scene } from "./feed";
import { noteOrigin } from "./Trick";

// A thumb that bounces lands twice within this.
const BOUNCE_MS = 350;

type Picked = { turn: number; bid?: Bid; cards: Card[]; sent?: boolean; asking?: boolean; hint?: string };

export type Choice = ReturnType<typeof useChoice>;

export function useChoice({ table, view, you }: Scene) {
  const { turn } = view;
  const [kept, setPicked] = useState<Picked>({ turn, cards: [] });
  const picked = kept.turn === turn ? kept : { turn, cards: [] };
  const touchedAt = useRef(0);
  const legal = picked.sent || view.offer ? undefined : you?.legal;
  const [card] = picked.cards;
  const hasJoker = picked.cards.includes("JK");
  const warning = you?.warning && !picked.cards.includes(you.warning.card) ? you.warning.message : undefined;
  const suits = (legal?.discard ? !hasJoker : hasJoker) ? legal?.suits : undefined;

  const submit = async (sending: Promise<unknown>) => {
    setPicked({ ...picked, sent: true, asking: false });
    try {
      await sending;
    } catch (error) {
      if (!isRefusal(error, "stale")) await attempt(Promise.reject(error));
      setPicked((now) => (now.turn === turn ? { ...now, sent: false } : now));
    }
  };

  /** `suit` is the answer to the joker's question, where null is "none". */
  const confirm = (suit?: Suit | null) => {
    if (suit === undefined && (suits || warning)) return setPicked({ ...picked, asking: true });
    if (legal?.discard) {
      void submit(send("discard", { table, turn, cards: picked.cards, joker_suit: suit ?? undefined }));
    } else if (picked.bid) {
      void submit(send("bid", { table, turn, bid: picked.bid }));
    } else if (card) {
      noteOrigin(card);
      void submit(send("play", { table, turn, card, suit: suit ?? undefined }));
    }
  };

  const choose = (again: boolean, wanted: Partial<Picked>) => {
    const bounced = lastPointer === "touch" && performance.now() - touchedAt.current < BOUNCE_MS;
    touchedAt.current = performance.now();
    if (!again) setPicked({ turn, cards: [], hint: picked.hint, ...wanted });
    else if (!bounced) confirm();
  };

  const pickCard = (wanted: Card) => {
    if (legal?.discard) {
      const others = picked.cards.filter((each) => each !== wanted);
      if (others.length === legal.discard)
        return tell(`That would be more than ${legal.discard}. Put one back first.`);
      setPicked({
        ...picked,
        asking: false,
        cards: others.length < picked.cards.length ? others : [...others, wanted],
      });
    } else if (legal?.cards?.includes(wanted)) {
      choose(card === wanted, { cards: [wanted] });
    } else if (legal?.cards) {
      // The server will refuse it, and only the server knows why.
      void attempt(send("play", { table, turn, card: wanted }));
    } else if (!picked.sent) {
      tell(legal ? "The auction comes first: bid or pass." : "It is not your turn.");
    }
  };

  const askForHint = async () => {
    const { hint, reason } = await send("hint", { table, turn });
    const cards = hint.cards ?? (hint.card ? [hint.card] : []);
    const suit = hint.suit ?? hint.joker_suit;
    const move = hint.bid ? bidWords(hint.bid) : listed(cards.map(cardWords));
    const words = `Hint: ${move}${suit ? `, with the joker in ${SUIT_NAMES[suit]}` : ""}. ${reason}`;
    announce(words);
    setPicked((now) =>
      now.turn > turn || (now.turn === turn && now.sent) ? now : { turn, bid: hint.bid, cards, hint: words },
    );
  };

  return {
    ...picked,
    legal,
    suits,
    warning,
    isWhole: legal?.discard ? picked.cards.length === legal.discard : Boolean(picked.bid ?? card),
    pickBid: (bid: Bid) => legal && choose(picked.bid === bid, { bid }),
    pickCard,
    confirm,
    askForHint,
    cancel: () => setPicked({ ...picked, asking: false }),
  };
}

let lastPointer = "";
addEventListener("pointerdown", (event) => (lastPointer = event.pointerType), true);
addEventListener("keydown", () => (lastPointer = ""), true);
