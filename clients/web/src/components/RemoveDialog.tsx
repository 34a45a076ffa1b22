import type { Labelled } from "../logic/messages";
import { perform } from "../net/socket";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { sentences, t } from "../words";

type Props = {
  action: Extract<Labelled, { command: "table.remove" }>;
  name: string;
  mayBan: boolean;
  onClose: () => void;
};

/** Confirms a removal, and asks whether the person may come back. */
export function RemoveDialog({ action, name, mayBan, onClose }: Props) {
  const remove = (ban: boolean) => perform({ ...action, ban }).then(onClose);
  return (
    <Dialog title={t("table.remove_title", { name })} onClose={onClose}>
      <p class="quiet">{sentences(t("table.remove_told"), action.note)}</p>
      <Button class="described drastic" does={() => remove(false)}>
        {t("table.remove")} <span class="quiet small">{t("table.remove_may_return")}</span>
      </Button>
      {mayBan && (
        <Button class="described danger" does={() => remove(true)}>
          {t("table.ban")} <span class="quiet small">{t("table.ban_note")}</span>
        </Button>
      )}
      <Button does={onClose}>{t("common.cancel")}</Button>
    </Dialog>
  );
}
