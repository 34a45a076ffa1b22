/** Finding the names in a list that was typed, or pasted from a spreadsheet. A preview shows each guess. */

/** How a line's names are read: as one person, as one whose surname comes first, or as several. */
export type Reading = "one" | "reversed" | "several";

export type Sheet = {
  /** The lines that may hold names, as cells. */
  rows: string[][];
  heading: string[];
  /** Titles, headings and totals. */
  leftOut: string[];
  /** What stood between the cells of a typed line, such as "Roy, Anne". */
  glue: string;
};
export type Choice = { columns: number[]; reading: Reading };

// A club's spreadsheet need not be in the page's language, so these are not in the catalogue.
const FIRST_NAME = /^((first|given|christian) ?(names?)?|forenames?|prenoms?)$/;
const SURNAME = /^((last|family) ?(names?)?|surnames?|noms? de famille)$/;
const PERSON =
  /^((full|members?|players?|partners?)( s)? ?)?(names?|members?|players?|partners?|who|(pre)?noms?( \w+){0,3}|membres?|joueu(r|se)s?|partenaires?|participants?)( [ab])?$/;
const OTHER_HEADING =
  /^(no|number|numero|(tele)?phone( n\w+)?|tel|mobile|e ?mail|courriel|add?resse?|town|city|ville|paid|notes?|pairs?|paires?|teams?|equipes?|sep)$/;
const TITLE = /\b(club|liste?|roster|members|membres|players|joueurs)\b|^(total|exported|updated)\b/;
const MARK = /^(yes|no|oui|non|true|false|vrai|faux|paid|paye|mr|mrs|ms|miss|dr|mme|n a|[a-z])$/;

const NUMBERING = /^(?:(?:#|no\.? ?)?\d+\s*[.):–-]*\s+|\d+[.)]|[-–—•*·☐✓✔]\s*)/i;
const CONTACT = /[<(]?\S+@\S+|[+(]*\d[\d\s().-]{5,}\d\)?/g;
const BETWEEN_PARTNERS = /\s*[&/+]\s*|\s+(?:and|et)\s+/i;

/** Without case, accents, digits or punctuation. */
const bare = (text: string) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\P{L}+/gu, " ")
    .trim();

const tidy = (cell: string) =>
  cell
    .normalize("NFC")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** A cell without its numbering, quotes or phone number. One with no letter left is empty. */
function nameIn(cell: string): string {
  const name = tidy(cell.replace(CONTACT, " "))
    .replace(NUMBERING, "")
    .replace(/^[\s,;]+|[\s,;:–-]+$/g, "")
    .replace(/^["“«'‘]\s*([^"“”«»]*?)\s*["”»'’]$/, "$1");
  return /\p{L}/u.test(name) ? name : "";
}

function cellsOf(text: string, separator: string): string[][] {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)" *|([^${separator}\\n]*))([${separator}\\n])`, "g");
  const rows: string[][] = [[]];
  for (const [, quoted, plain = "", end] of `${text}\n`.matchAll(cell)) {
    rows[rows.length - 1]?.push(tidy(quoted?.replaceAll('""', '"') ?? plain));
    if (end === "\n") rows.push([]);
  }
  return rows.filter((row) => row.some((each) => /\p{L}/u.test(each)));
}

const isNameHeading = (cell: string) => [FIRST_NAME, SURNAME, PERSON].some((kind) => kind.test(bare(cell)));
const filled = (row: string[]) => row.filter(Boolean);

function isHeading(row: string[]): boolean {
  const known = row.filter((cell) => isNameHeading(cell) || OTHER_HEADING.test(bare(cell)));
  // "Player 1" alone on a line is somebody's stand-in name, and a lone "No" is an answer.
  if (filled(row).length === 1) return known.length === 1 && !/\d/.test(row.join());
  return known.length > 1 || (known.some(isNameHeading) && !/\d{3}/.test(row.join()));
}

function isTitle(row: string[]): boolean {
  const [first = "", ...others] = filled(row);
  return !others.some(nameIn) && (TITLE.test(bare(first)) || first.endsWith(":") || /^(#\D|```)/.test(first));
}

/** A stray tab or semicolon does not make a table of a list. */
function separatorIn(text: string): string {
  const lines = text.split("\n").filter((line) => /[\t;|,]/.test(line));
  const isUsual = (mark: string) => 3 * lines.filter((line) => line.includes(mark)).length > lines.length;
  return ["\t", ";", "|"].find(isUsual) ?? ",";
}

const MOST_TITLE_ROWS = 4;

export function sheetOf(pasted: string): Sheet {
  const text = pasted.replace(/\r\n?|[\u2028\u2029]/g, "\n");
  const unquoted = text.replace(/"[^"]*"/g, "");
  const separator = separatorIn(unquoted);
  const all = cellsOf(text, separator);
  const at = all.slice(0, MOST_TITLE_ROWS + 1).findIndex((row) => isHeading(row) && row.some(isNameHeading));
  // A lone "Name" says nothing of the columns under it.
  const heading = all[at]?.length === 1 ? [] : (all[at] ?? []);
  const isLeftOut = (row: string[], index: number) => index < at || isHeading(row) || isTitle(row);
  return {
    rows: all.filter((row, index) => !isLeftOut(row, index)),
    heading,
    leftOut: all.filter(isLeftOut).map((row) => filled(row).join(" ")),
    glue: separator === "," && unquoted.includes(", ") && !heading.length ? ", " : " ",
  };
}

export const cellsIn = ({ rows }: Sheet, column: number) => filled(rows.map((row) => row[column] ?? ""));
const mostly = <T>(items: T[], test: (item: T) => unknown) => items.filter(test).length > items.length / 2;

/** The columns that have any words in them. */
export function columnsOf(sheet: Sheet): number[] {
  const width = sheet.rows.reduce((most, row) => Math.max(most, row.length), 0);
  return Array.from({ length: width }, (_, column) => column).filter((column) =>
    cellsIn(sheet, column).some(nameIn),
  );
}

export function guess(sheet: Sheet): Choice {
  const headed = columnsOf(sheet).filter((column) => isNameHeading(sheet.heading[column] ?? ""));
  if (headed.length) return guessByHeading(sheet, headed);
  const isName = (cell: string) => nameIn(cell) && !MARK.test(bare(cell));
  const isAddress = (cell: string) => /^\d+,? \p{L}/u.test(cell);
  const columns = columnsOf(sheet).filter((column, index) => {
    const cells = cellsIn(sheet, column);
    return mostly(cells, isName) && !(index && mostly(cells, isAddress));
  });
  if (!columns.length) return { columns: columnsOf(sheet), reading: "one" };
  const rows = sheet.rows.map((row) => filled(columns.map((column) => nameIn(row[column] ?? ""))));
  const wide = rows.filter((row) => row.length > 1);
  const isTyped = sheet.glue !== " ";
  const isFull = (place: number) => mostly(wide, (row) => row[place]?.includes(" "));
  // People run names along a line, with commas between.
  if (mostly(rows, (row) => row.length > 2) && (isTyped || rows.length === 1))
    return { columns, reading: "several" };
  if (isFull(0) && isFull(1) && (!isTyped || 2 * wide.length > rows.length))
    return { columns: columns.slice(0, 2), reading: "several" };
  return { columns: isTyped ? columns : columns.slice(0, isFull(0) ? 1 : 2), reading: "one" };
}

function guessByHeading({ heading }: Sheet, columns: number[]): Choice {
  const titles = columns.map((column) => bare(heading[column] ?? ""));
  const given = titles.findIndex((title) => FIRST_NAME.test(title));
  const isSplit = given >= 0 || titles.some((title) => SURNAME.test(title));
  if (!isSplit) return { columns, reading: columns.length > 1 ? "several" : "one" };
  if (columns.length === 4) return { columns, reading: "several" };
  const isReversed = given === 1 || SURNAME.test(titles[0] ?? "");
  return { columns: columns.slice(0, 2), reading: isReversed ? "reversed" : "one" };
}

/** The names on each line. Two on a line are a pair, where a night has pairs. */
export function namesOf(sheet: Sheet, { columns, reading }: Choice): string[][] {
  // Two people on a line may each have a first name and a surname.
  const inTwos = columns.length === 4 && sheet.heading.some((title) => FIRST_NAME.test(bare(title)));
  const people = (cells: string[]): string[] => {
    if (reading === "one") return [filled(cells).join(sheet.glue)];
    if (reading === "reversed")
      return [
        filled(cells.flatMap((cell) => cell.split(/, ?/)))
          .reverse()
          .join(" "),
      ];
    return inTwos ? [cells.slice(0, 2).join(" "), cells.slice(2).join(" ")] : cells;
  };
  return sheet.rows
    .map((row) => people(columns.map((column) => nameIn(row[column] ?? ""))))
    .map((names) => filled(names.flatMap((name) => name.split(BETWEEN_PARTNERS)).map(nameIn)))
    .filter((names) => names.length);
}
