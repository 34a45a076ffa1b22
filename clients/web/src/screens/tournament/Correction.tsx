import { useState } from "preact/hooks";
import { Select } from "../../components/Select";
import { namesIn, onSide, SIDES } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Page";
import type { RoundTable } from "../../wire";
import { useBoards } from "./Boards";
import { NumberField, type Typed } from "./fields";

const MOST = 100_000;

export function Correction({ t, table, onClose }: { t: Live; table: RoundTable; onClose: () => void }) {
  const isByHand = actionIn(t, "tournament.correct")?.needs?.includes("hand");
  const [hand, setHand] = useState(1);
  const boards = useBoards(t, isByHand ? table.round : undefined);
  const scores = isByHand
    ? boards.data?.boards[hand - 1]?.results.find((each) => each.table === table.table)?.points
    : table.scores;
  const names = namesIn(t);
  const choices = Array.from({ length: table.hands }, (_, index) => ({
    value: index + 1,
    label: `Hand ${index + 1}`,
    description: "",
  }));
  const correct = (typed: Typed) =>
    send("tournament.correct", {
      tournament: t.id,
      table: table.table,
      scores: [Number(typed("side0")), Number(typed("side1"))],
      note: typed("note"),
      hand: isByHand ? hand : undefined,
    }).then(onClose);
  return (
    <Dialog title={`Correct round ${table.round}, table ${table.number}`} onClose={onClose}>
      {scores ? (
        <Form verb="Correct the result" does={correct}>
          {isByHand && (
            <Select
              option={{ name: "hand", title: "Which hand", choices }}
              value={hand}
              onChange={(value) => setHand(Number(value))}
            />
          )}
          {SIDES.map((side) => (
            <NumberField
              key={`${hand} ${side}`}
              label={names(onSide(table.seats, side))}
              name={`side${side}`}
              value={scores[side]}
              min={-MOST}
              max={MOST}
            />
          ))}
          <Field label="Why, for everyone to see" name="note" required maxLength={500} />
        </Form>
      ) : boards.data ? (
        <p>This table finished no hand, so it has no result to correct.</p>
      ) : (
        <Pending of={boards} />
      )}
    </Dialog>
  );
}
