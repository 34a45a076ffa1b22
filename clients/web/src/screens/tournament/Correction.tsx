import { useState } from "preact/hooks";
import { Select } from "../../components/Select";
import { namesIn, onSide, SIDES } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Page";
import type { RoundTable } from "../../wire";
import { t } from "../../words";
import { useBoards } from "./Boards";
import { fieldLabel, NumberField, type Typed } from "./fields";

const MOST = 100_000;

export function Correction({
  night,
  table,
  onClose,
}: {
  night: Live;
  table: RoundTable;
  onClose: () => void;
}) {
  const isByHand = actionIn(night, "correct")?.needs?.includes("hand");
  const [hand, setHand] = useState(1);
  const boards = useBoards(night, isByHand ? table.round : undefined);
  const scores = isByHand
    ? boards.data?.boards[hand - 1]?.results.find((each) => each.table === table.table)?.points
    : table.scores;
  const names = namesIn(night);
  const choices = Array.from({ length: table.hands }, (_, index) => ({
    value: index + 1,
    label: t("replay.hand_number", { hand: index + 1 }),
    description: "",
  }));
  const correct = (typed: Typed) =>
    send("tournament.correct", {
      tournament: night.id,
      table: table.table,
      scores: [Number(typed("side0")), Number(typed("side1"))],
      note: typed("note"),
      hand: isByHand ? hand : undefined,
    }).then(onClose);
  return (
    <Dialog
      title={t("director.correct_title", { round: table.round, table: table.number })}
      onClose={onClose}
    >
      {scores ? (
        <Form verb={t("director.verb", { command: "correct" })} does={correct}>
          {isByHand && (
            <Select
              option={{ name: "hand", title: fieldLabel("hand"), choices }}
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
          <Field label={fieldLabel("note")} name="note" required maxLength={500} />
        </Form>
      ) : boards.data ? (
        <p>{t("director.which_hand", { hands: 0 })}</p>
      ) : (
        <Pending of={boards} />
      )}
    </Dialog>
  );
}
