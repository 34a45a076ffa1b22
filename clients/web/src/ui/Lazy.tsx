import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withWords } from "../browser/language";
import { t } from "../words";
import { Page, Pending } from "./Page";

type Props<T> = { load: () => Promise<T>; draw: (loaded: T) => VNode };

/** A screen whose code is fetched when it is first wanted. */
export function Lazy<T>({ load, draw }: Props<T>) {
  const [fetched, setState] = useState<{ load?: unknown; data?: T; error?: string }>({});
  // On the way from one such screen to another, the last one's code is still here.
  const state = fetched.load === load ? fetched : {};
  useEffect(() => {
    withWords(load()).then(
      (data) => setState({ load, data }),
      () => setState({ load, error: t("connection.part_missing") }),
    );
  }, [load]);
  if (state.data) return draw(state.data);
  return (
    <Page title="">
      <Pending of={state} />
    </Page>
  );
}
