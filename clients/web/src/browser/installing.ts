/** What a browser needs to install the page. */

import { BASE } from "./base";

/** The address of a file of `public/`. */
export const publicFile = (name: string) => `${BASE}/${name}`;

/** Not in the HTML, which is served at several depths, so that no relative link there could be right. */
export function linkManifest(): void {
  const links = { manifest: "manifest.webmanifest", "apple-touch-icon": "apple-touch-icon.png" };
  for (const [rel, name] of Object.entries(links)) {
    // With cookies, as one may name the language.
    const link = { rel, href: publicFile(name), crossOrigin: "use-credentials" };
    document.head.append(Object.assign(document.createElement("link"), link));
  }
}
