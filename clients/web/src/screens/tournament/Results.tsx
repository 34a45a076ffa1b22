/** Where the director types a round's results: two numbers for each table, by keyboard alone. */

import type { JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../browser/notices";
import { nextMissing, scoreOf } from "../../logic/hall";
import { namesIn, onSide, SIDES, scoresAt, tablesOf } from "../../logic/standings";
import { send } from "../../net/socket";
import { Icon } from "../../ui/Icon";
import type { RoundTable, Tournament } from "../../wire";
import { t } from "../../words";

const NEXT_MESSAGE_MS = 5000;

const boxId = (table: RoundTable, side: number) => `score-${table.table}-${side}`;
const goTo = (table: RoundTable | undefined, side: number) =>
  table && document.getElementById(boxId(table, side))?.focus();

export function Results({ night, round }: { night: Tournament; round: number }) {
  const tables = tablesOf(night, round);
  // Typing is quicker than the night's messages, so a table that has been sent is not gone back to.
  const sent = useRef(new Set<string>()).current;
  useEffect(() => {
    const first = tables.find(({ over }) => !over);
    // On a touch screen, the keyboard would cover the page.
    const isFree =
      matchMedia("(pointer: fine)").matches && !document.activeElement?.closest("form, li, [role=dialog]");
    if (first && isFree) document.getElementById(boxId(first, 0))?.focus({ preventScroll: true });
  }, []);
  return (
    <ul class="typed-results">
      {tables.map((table) => (
        <Result key={table.table} {...{ night, table, tables, sent }} />
      ))}
    </ul>
  );
}

/** What has been typed for a table. It stays, whatever comes in, until it is stored or dropped. */
type Draft = { typed: string[]; isSent?: boolean; error?: string };

type Props = { night: Tournament; table: RoundTable; tables: RoundTable[]; sent: Set<string> };

function useDraft({ night, table, sent }: Props) {
  const [draft, setDraft] = useState<Draft>();
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const stored = table.over ? scoresAt(table) : undefined;
  const typed = draft?.typed ?? SIDES.map((side) => `${stored?.[side] ?? ""}`);
  const [first, second] = typed.map(scoreOf);
  const isStored = stored !== undefined && stored[0] === first && stored[1] === second;
  useEffect(
    () => setDraft((now) => (now === draft && now?.isSent && isStored ? undefined : now)),
    [draft, isStored],
  );

  /** Returns the side whose box must be mended first, if any. */
  const save = (): number | undefined => {
    if (!draft || draft.isSent) return;
    if (!typed.join("").trim()) return void setDraft(undefined);
    if (first === undefined || second === undefined) {
      const side = first === undefined ? 0 : 1;
      setDraft({ typed, error: t("draw.not_a_score", { typed: typed[side]?.trim() }) });
      return side;
    }
    const waiting = { typed, isSent: true };
    setDraft(waiting);
    sent.add(table.table);
    // One after another, or after a cut a wrong score could overtake its correction.
    sending.current = sending.current
      .then(() =>
        send("tournament.result", { tournament: night.id, table: table.table, scores: [first, second] }),
      )
      // Another device of the director's may have typed over it before the night's next message.
      .then(() => setTimeout(() => setDraft((now) => (now === waiting ? undefined : now)), NEXT_MESSAGE_MS))
      .catch((failure) => {
        sent.delete(table.table);
        setDraft((now) => (now === waiting ? { typed, error: messageOf(failure) } : now));
      });
    return undefined;
  };
  const type = (side: number, text: string) =>
    setDraft({ typed: typed.map((old, each) => (each === side ? text : old)) });
  return { draft, typed, stored, isStored, type, save, drop: () => setDraft(undefined) };
}

function Result(props: Props) {
  const { night, table, tables, sent } = props;
  const { draft, typed, stored, isStored, type, save, drop } = useDraft(props);
  const row = useRef<HTMLLIElement>(null);
  const about = useId();
  const names = namesIn(night);
  // A result that comes in under the cursor is typed over, not added to.
  useLayoutEffect(() => {
    if (!draft) row.current?.querySelector<HTMLInputElement>("input:focus")?.select();
  }, [stored?.join(), !draft]);

  const onKeyDown = (event: KeyboardEvent, side: number) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) goTo(tables[tables.indexOf(table) + step], side);
    else if (event.key === "Escape") drop();
    else if (event.key !== "Enter") return;
    else if (side === 0 && typed[0]) goTo(table, 1);
    else saveAndGoOn();
    event.preventDefault();
  };
  const saveAndGoOn = () => {
    const wrong = save();
    const next = nextMissing(
      tables.filter((each) => !sent.has(each.table)),
      table,
    );
    if (wrong !== undefined) goTo(table, wrong);
    else if (next) goTo(next, 0);
    // One Tab short of the next round's button, so that an Enter too many starts nothing.
    else if (!table.over && sent.has(table.table)) document.getElementById("director")?.focus();
  };
  // Going to another window, perhaps in the middle of a number, is not leaving the table.
  const onFocusOut = ({ relatedTarget }: JSX.TargetedFocusEvent<HTMLElement>) =>
    document.hasFocus() && !row.current?.contains(relatedTarget as Node | null) && save();

  const state = draft?.isSent ? "sending" : draft && !isStored ? "typing" : stateOf(table);
  const other = state === "typing" ? stored : table.pad_scores;
  const rival =
    other &&
    t("draw.other_scores", { typing: state === "typing", first: other[0] ?? 0, last: other[1] ?? 0 });
  return (
    <li data-state={state} ref={row} onFocusOut={onFocusOut}>
      <h3>
        {t("night.table", { table: table.number })}
        <span class="small">
          {(state === "director" || state === "pad") && <Icon name="tick" />}
          {t("draw.result_state", { state, played: table.hands })}
        </span>
      </h3>
      {SIDES.map((side) => (
        <div key={side} class="side row">
          <label class="grow" for={boxId(table, side)}>
            <span class="unseen">{t("night.table", { table: table.number })} </span>
            <bdi>{names(onSide(table.seats, side))}</bdi>
          </label>
          <input
            id={boxId(table, side)}
            inputMode="numeric"
            enterKeyHint="next"
            autocomplete="off"
            maxLength={12}
            value={typed[side]}
            aria-invalid={Boolean(draft?.error) && scoreOf(typed[side] ?? "") === undefined}
            aria-describedby={about}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => type(side, event.currentTarget.value)}
            onKeyDown={(event) => onKeyDown(event, side)}
          />
          {/* Some touch screens' number pads have no minus. */}
          <button
            type="button"
            class="sign"
            tabIndex={-1}
            aria-label={t("draw.change_sign")}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => {
              if (document.activeElement?.id !== boxId(table, side)) goTo(table, side);
              type(side, withOtherSign(typed[side] ?? ""));
            }}
          >
            ±
          </button>
        </div>
      ))}
      <p id={about} class={draft?.error ? "loss small" : "quiet small"} aria-live="polite">
        {draft?.error ?? rival}
      </p>
    </li>
  );
}

function stateOf({ over, hands, result_by }: RoundTable): string {
  if (over) return result_by ?? "ended";
  return hands ? "scoring" : "missing";
}

const withOtherSign = (typed: string) => (typed.startsWith("-") ? typed.slice(1) : `-${typed}`);
