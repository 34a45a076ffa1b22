/** The box into which names are pasted or typed, with a preview in which to tick who came. */

import { useMemo, useRef, useState } from "preact/hooks";
import { randomHex } from "../../browser/random";
import { Select } from "../../components/Select";
import {
  type Choice,
  cellsIn,
  columnsOf,
  guess,
  namesOf,
  type Reading,
  type Sheet,
  sheetOf,
} from "../../logic/memberList";
import { type Arrival, arrivalsOf, LONGEST_NAME } from "../../logic/members";
import type { Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Button, Form } from "../../ui/controls";
import { listed, t } from "../../words";

const MOST_TEXT = 200_000;
const READINGS: Reading[] = ["one", "reversed", "several"];

export function AddNames({ night, onAdded }: { night: Live; onAdded: () => void }) {
  const [text, setText] = useState("");
  const [chosen, choose] = useState<Partial<Choice>>({});
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const box = useRef<HTMLTextAreaElement>(null);
  const sheet = useMemo(() => sheetOf(text), [text]);
  const choice = useMemo(() => ({ ...guess(sheet), ...chosen }), [sheet, chosen]);
  const arrivals = useMemo(() => arrivalsOf(night, namesOf(sheet, choice)), [night.entrants, sheet, choice]);
  const came = ({ key, isIn }: Arrival) => ticks[key] ?? !isIn;
  const [here, away] = [arrivals.filter(came), arrivals.filter((each) => !came(each) && !each.isIn)];
  const count = (some: Arrival[]) => some.flatMap(({ names }) => names).length;
  const tickAll = (value: boolean) =>
    setTicks(Object.fromEntries(arrivals.map(({ key, isIn }) => [key, value && !isIn])));

  const onInput = (typed: string) => {
    // What was chosen for one list says nothing of the next.
    if (columnsOf(sheetOf(typed)).join() !== columnsOf(sheet).join()) choose({});
    setText(typed);
  };
  const add = async () => {
    const tooLong = arrivals.flatMap(({ names }) => names).find((name) => [...name].length > LONGEST_NAME);
    if (tooLong) throw new Error(t("members.too_long", { name: tooLong, most: LONGEST_NAME }));
    if (!here.length && !away.length)
      throw new Error(t("members.nobody_to_add", { listed: arrivals.length > 0 }));
    const sent = (some: Arrival[]) => some.map(({ names }) => (names.length > 1 ? names : (names[0] ?? "")));
    await send("tournament.add_names", {
      tournament: night.id,
      names: sent(here),
      absent: away.flatMap(({ names }) => names),
      key: randomHex(),
    });
    if (box.current?.value === text) onInput("");
    setTicks({});
    onAdded();
  };
  return (
    <Form verb={t("members.add", { here: count(here), away: count(away) })} does={add}>
      <label class="field">
        <span>{t("members.names", { started: night.round > 0 })}</span>
        <textarea
          ref={box}
          rows={night.round ? 2 : 5}
          maxLength={MOST_TEXT}
          spellcheck={false}
          autocapitalize="words"
          placeholder={t("members.how_to_list", { pairs: night.settings.pairs })}
          value={text}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </label>
      <HowToRead
        {...{ sheet, choice }}
        pairs={night.settings.pairs}
        onChange={(change) => choose({ ...choice, ...change })}
      />
      {sheet.leftOut.length > 0 && (
        <p class="quiet small">{t("members.left_out", { lines: sheet.leftOut })}</p>
      )}
      {arrivals.length > 0 && (
        <fieldset class="preview">
          <legend>{t("members.preview", { count: count(arrivals) })}</legend>
          {arrivals.length > 1 && (
            <Button does={() => tickAll(!here.length)}>
              {t("members.tick_all", { tick: !here.length })}
            </Button>
          )}
          <ul class="ticks">
            {arrivals.map((arrival) => (
              <li key={arrival.key}>
                <label class="switch">
                  <input
                    type="checkbox"
                    checked={came(arrival)}
                    onChange={() => setTicks({ ...ticks, [arrival.key]: !came(arrival) })}
                  />
                  <span>
                    <bdi>{listed(arrival.names)}</bdi>
                    {(arrival.isIn || arrival.isNamesake) && (
                      <small class="team-0">{t("members.namesake", { already: arrival.isIn })}</small>
                    )}
                  </span>
                </label>
              </li>
            ))}
          </ul>
        </fieldset>
      )}
    </Form>
  );
}

type Props = { sheet: Sheet; choice: Choice; pairs: boolean; onChange: (change: Partial<Choice>) => void };

/** Only for a list that could be read in more than one way. */
function HowToRead({ sheet, choice, pairs, onChange }: Props) {
  const columns = columnsOf(sheet);
  const isUsed = (column: number) => choice.columns.includes(column);
  const sample = (reading: Reading) => {
    const rows = sheet.rows.filter((row) =>
      /,/.test(
        choice.columns
          .map((at) => row[at] || undefined)
          .filter(Boolean)
          .join(),
      ),
    );
    return listed(namesOf({ ...sheet, rows: rows.slice(0, 1) }, { ...choice, reading })[0] ?? []);
  };
  const choices = READINGS.filter((reading) => reading !== "several" || choice.columns.length > 1).map(
    (reading) => ({
      value: reading,
      label: t("members.reading", { reading, pairs, sample: sample(reading) }),
      description: "",
    }),
  );
  return (
    <>
      {columns.length > 1 && sheet.glue === " " && (
        <fieldset class="row wrap">
          <legend>{t("members.columns")}</legend>
          {columns.map((column) => (
            <label key={column} class="switch">
              <input
                type="checkbox"
                checked={isUsed(column)}
                onChange={() =>
                  onChange({ columns: columns.filter((each) => isUsed(each) !== (each === column)) })
                }
              />
              <bdi>
                {sheet.heading[column] || t("night.more", { label: cellsIn(sheet, column)[0] ?? "" })}
              </bdi>
            </label>
          ))}
        </fieldset>
      )}
      {sample("one") && (
        <Select
          option={{ name: "reading", title: t("members.each_line"), choices }}
          value={choices.some(({ value }) => value === choice.reading) ? choice.reading : "one"}
          onChange={(reading) => onChange({ reading: reading as Reading })}
        />
      )}
    </>
  );
}
