import type { Command } from "../logic/messages";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

type Props = {
  action: Extract<Command, { command: "table.remove" }>;
  name: string;
  mayBan: boolean;
  send: (command: Command) => Promise<unknown>;
  onClose: () => void;
};

/** Confirms a removal, and asks whether the person may come back. */
export function RemoveDialog({ action, name, mayBan, send, onClose }: Props) {
  const remove = (ban: boolean) => send({ ...action, ban }).then(onClose);
  return (
    <Dialog title={`Remove ${name}?`} onClose={onClose}>
      <p class="quiet">They will be told that you did it.</p>
      <Button class="described drastic" does={() => remove(false)}>
        Remove <span class="quiet small">They may come back.</span>
      </Button>
      {mayBan && (
        <Button class="described danger" does={() => remove(true)}>
          Remove and ban{" "}
          <span class="quiet small">
            They cannot sit, watch or chat, here or at a rematch. You can undo it.
          </span>
        </Button>
      )}
      <Button does={onClose}>Cancel</Button>
    </Dialog>
  );
}
