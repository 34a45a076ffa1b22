import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Page, Pending } from "./Page";

type Props<T> = { load: () => Promise<T>; draw: (loaded: T) => VNode };

/** A screen whose code is fetched when it is first wanted. */
export function Lazy<T>({ load, draw }: Props<T>) {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  useEffect(() => {
    load().then(
      (data) => setState({ data }),
      () => setState({ error: "This part of the page did not come. Reload it." }),
    );
  }, [load]);
  if (state.data) return draw(state.data);
  return (
    <Page title="">
      <Pending of={state} />
    </Page>
  );
}
