import { actionIn, type Live, type Verb } from "../../logic/tournament";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { t } from "../../words";

type Props = { night: Live; command: Verb; what?: string; does: () => Promise<unknown>; onClose: () => void };

/** Shows the server's caution before a command. `what` is the player or the table that it is for. */
export function Confirm({ night, command, what = "", ...rest }: Props) {
  return (
    <ConfirmDialog
      title={t("director.confirm", { command, what })}
      verb={t("director.verb", { command })}
      {...rest}
    >
      {actionIn(night, command)?.caution}
    </ConfirmDialog>
  );
}
