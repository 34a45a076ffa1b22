import type { VNode } from "preact";
import { isServerThere, reloadOnceInAWhile } from "../browser/reload";
import { t } from "../words";
import { useCode } from "./hooks";
import { Page, Pending } from "./Page";

type Props<T> = { load: () => Promise<T>; draw: (loaded: T) => VNode };

async function reload(): Promise<void> {
  if (!(await isServerThere())) throw new Error(t("connection.try_again"));
  location.reload();
}

/** A screen whose code is fetched when it is first wanted. It has nothing yet that a reload would lose. */
export function Lazy<T>({ load, draw }: Props<T>) {
  const { data, error } = useCode(load, reloadOnceInAWhile);
  if (data) return draw(data);
  return (
    <Page title="">
      <Pending of={{ error, retry: reload }} />
    </Page>
  );
}
