import type { ComponentChildren } from "preact";
import { t } from "../words";
import { Button } from "./controls";
import { Dialog } from "./Dialog";

type Props = {
  title: string;
  verb: string;
  does: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
};

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ title, verb, does, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="row wrap even">
        <Button does={onClose} data-first>
          {t("common.cancel")}
        </Button>
        <Button class="danger" does={() => does().then(onClose)}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
