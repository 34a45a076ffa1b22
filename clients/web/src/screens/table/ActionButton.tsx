import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import type { Labelled } from "../../logic/messages";
import { rematch } from "../../net/newTables";
import { sayReady } from "../../net/receipts";
import { perform } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";

/** Send an action, with whatever the page does before or after it. */
export function carryOut(action: Labelled): Promise<unknown> {
  switch (action.command) {
    case "table.ready":
      return sayReady(action.table);
    case "table.rematch":
      return rematch(action.table, action.partners);
    case "table.leave":
      return perform(action).then(() => go("/"));
    case "table.join":
    case "table.ask_seat":
    case "table.knock":
      return withName(() => perform(action));
    default:
      return perform(action);
  }
}

type Props = {
  action: Labelled;
  class?: string;
  does?: (action: Labelled) => Promise<unknown>;
  /** Drawn after the label. */
  children?: ComponentChildren;
};

/** A button with an action's label. One with a caution is confirmed first. */
export function ActionButton({ action, does = carryOut, children, ...rest }: Props) {
  const [isAsking, setAsking] = useState(false);
  const { label = "", caution } = action;
  return (
    <>
      <Button {...rest} does={() => (caution ? setAsking(true) : does(action))}>
        {label} {children}
      </Button>
      {isAsking && caution && (
        <ConfirmDialog title={label} verb={label} does={() => does(action)} onClose={() => setAsking(false)}>
          {caution}
        </ConfirmDialog>
      )}
    </>
  );
}
