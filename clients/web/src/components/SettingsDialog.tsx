/** The dialog for a table's settings and house rules. Its form's code is fetched when it opens. */

import { Dialog } from "../ui/Dialog";
import { useCode } from "../ui/hooks";
import { Pending } from "../ui/Page";
import { t } from "../words";
import { useCatalogue } from "./catalogue";
import type { SettingsProps } from "./SettingsForm";

const loadForm = () => import("./SettingsForm");

export function SettingsDialog(props: SettingsProps) {
  const [catalogue, code] = [useCatalogue(), useCode(loadForm)];
  return (
    <Dialog
      title={props.current ? t("lobby.table_settings") : t("lobby.make_a_table")}
      wide
      onClose={props.onClose}
    >
      {catalogue.data && code.data ? (
        <code.data.SettingsForm {...props} catalogue={catalogue.data} />
      ) : (
        <Pending of={catalogue.data ? code : catalogue} />
      )}
    </Dialog>
  );
}
