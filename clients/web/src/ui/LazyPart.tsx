import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withWords } from "../browser/language";

type Props<T> = { load: () => Promise<T>; draw: (loaded: T) => VNode; meanwhile?: VNode };

/** A part of a screen whose code is fetched when it is first wanted. The screen works without it. */
export function LazyPart<T>({ load, draw, meanwhile }: Props<T>) {
  const [loaded, setLoaded] = useState<T>();
  useEffect(() => void withWords(load()).then(setLoaded, () => undefined), []);
  return loaded ? draw(loaded) : (meanwhile ?? null);
}
