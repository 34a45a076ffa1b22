import type { ComponentProps } from "preact";
import { BASE } from "../browser/base";

/** A link to one of this server's addresses, wherever it is hosted. */
export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  // biome-ignore lint/correctness/noRestrictedElements: this is what stands in for it.
  return <a href={BASE + href} {...rest} />;
}
