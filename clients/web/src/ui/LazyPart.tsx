import type { VNode } from "preact";
import { useCode } from "./hooks";

type Props<T> = { load: () => Promise<T>; draw: (loaded: T) => VNode; meanwhile?: VNode };

/** A part of a screen whose code is fetched when it is first wanted. The screen works without it. */
export function LazyPart<T>({ load, draw, meanwhile }: Props<T>) {
  const loaded = useCode(load).data;
  return loaded ? draw(loaded) : (meanwhile ?? null);
}
