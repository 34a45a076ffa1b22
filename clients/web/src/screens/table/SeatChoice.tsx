import { useState } from "preact/hooks";
import { withName } from "../../components/NameDialog";
import { seatsOnOffer } from "../../logic/actions";
import type { Command } from "../../logic/messages";
import { partnersInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt } from "../../logic/seating";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";

/** A button that opens the seats which an onlooker can take over, or ask for. */
export function SeatChoice({ scene }: { scene: Scene }) {
  const [isOpen, setOpen] = useState(false);
  const seating = seatingAt(scene);
  const choose = (command: Command) => {
    setOpen(false);
    return withName(() => perform(command));
  };
  return (
    <>
      <Button class="main" does={() => setOpen(true)}>
        Choose a seat
      </Button>
      {isOpen && (
        <Dialog title="Choose a seat" onClose={() => setOpen(false)}>
          {seatsOnOffer(scene).map((command) => {
            const [seat, isFree] = [command.seat ?? 0, command.command === "table.join"];
            return (
              <Button key={seat} class="described" does={() => choose(command)}>
                {isFree ? "Take" : "Ask for"} {nameOf(seating, seat)}'s seat{" "}
                <span class="quiet small">
                  Play {partnersInWords(seating, seat)},{" "}
                  {isFree ? "from the next deal" : "if the host agrees"}.
                </span>
              </Button>
            );
          })}
        </Dialog>
      )}
    </>
  );
}
