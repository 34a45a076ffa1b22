import { useState } from "preact/hooks";
import type { Labelled } from "../../logic/messages";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../words";
import { ActionButton, carryOut } from "./ActionButton";

/** A button that opens the seats which an onlooker can take over, or ask for. */
export function SeatChoice({ ways, kind = "main" }: { ways: Labelled[]; kind?: string }) {
  const [isOpen, setOpen] = useState(false);
  const choose = (way: Labelled) => {
    setOpen(false);
    return carryOut(way);
  };
  return (
    <>
      <Button class={kind} does={() => setOpen(true)}>
        {t("table.choose_seat")}
      </Button>
      {isOpen && (
        <Dialog title={t("table.choose_seat")} onClose={() => setOpen(false)}>
          {ways.map((way) => (
            <ActionButton key={way.label} class="described" action={way} does={choose}>
              <span class="quiet small">{way.note}</span>
            </ActionButton>
          ))}
        </Dialog>
      )}
    </>
  );
}
