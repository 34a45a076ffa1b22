/** Finding the addresses in what an operator wrote, so that a phone can open them. */

const ADDRESS = /(https?:\/\/[^\s<>"]*[\w/=#]|[\p{L}\d._%+-]+@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)/u;

/** The text in pieces, of which each web or e-mail address has its `href`. */
export function withAddresses(text: string): { text: string; href?: string }[] {
  return text.split(ADDRESS).map((piece, place) => {
    if (place % 2 === 0) return { text: piece };
    return { text: piece, href: /^https?:\/\//.test(piece) ? piece : `mailto:${piece}` };
  });
}
