import { expect, test } from "vitest";
import { type Choice, guess, namesOf, sheetOf } from "../../src/logic/memberList";

function read(text: string, choice: Partial<Choice> = {}): string {
  const sheet = sheetOf(text);
  return namesOf(sheet, { ...guess(sheet), ...choice })
    .map((names) => names.join(" + "))
    .join(" | ");
}

test.each([
  "Anne Roy\nÉmile Côté\nBeryl O’Neil",
  "\ufeffName\r\n\r\n  Anne  Roy \r\nE\u0301mile\u00a0Côté\r\n\t\r\nBeryl O’Neil\r\n",
  "1. Anne Roy\n2) Émile Côté\n3 Beryl O’Neil",
  "Who came:\n- Anne Roy\n• Émile Côté\n* Beryl O’Neil,",
  '"Anne Roy"\n“Émile Côté”\n« Beryl O’Neil »',
  "Anne\tRoy\nÉmile\tCôté\nBeryl\tO’Neil",
  "Anne,Roy\nÉmile,Côté\nBeryl,O’Neil",
  "Nom;Prénom;Téléphone\nRoy;Anne;514 555-0101\nCôté;Émile;\n;;\nO’Neil;Beryl;(418) 555-0102",
  "Tuesday 500\t\t\n\nNo.\tTown\tFirst name\tSurname\n1\tLaval\tAnne\tRoy\n2\tHull\tÉmile\tCôté\n3\t\tBeryl\tO’Neil\nTotal\t3",
  "1\tAnne Roy\tLaval\tyes\n2\tÉmile Côté\tHull\tno\n3\tBeryl O’Neil\tAlma\tyes",
  "Mrs\tAnne\tRoy\t12 Elm St\nMr\tÉmile\tCôté\t3 rue Bleury\nMs\tBeryl\tO’Neil\t9 Oak Rd",
  "Anne Roy\t12 Elm St\nÉmile Côté\t3 rue Bleury\nBeryl O’Neil\t9 Oak Rd",
  "Anne Roy 514-555-0101\nÉmile Côté <emile@example.org>\nBeryl O’Neil, (418) 555-0102",
  'Name,Notes\nAnne Roy,"Paid,\nin cash"\nÉmile Côté,\nBeryl O’Neil,"Says ""hello"""',
  "Liste des membres 2027\nAnne Roy\nÉmile Côté\nBeryl O’Neil",
])("the same three members are in %j", (text) => {
  expect(read(text)).toBe("Anne Roy | Émile Côté | Beryl O’Neil");
});

test.each([
  ["Roy, Anne\nBeryl Smith\nSmith Jr., John", "Roy, Anne | Beryl Smith | Smith Jr., John"],
  ["Name\nRoy, Anne\nSmith, John, Jr.", "Roy, Anne | Smith, John, Jr."],
  ["Beryl Smith\nRoy, Anne\nÉmile\tCôté\nBo Lee", "Beryl Smith | Roy, Anne | Émile Côté | Bo Lee"],
  ["Roy, Anne\nVan Dam, Mary Ann", "Roy, Anne | Van Dam, Mary Ann"],
  ['"Roy, Anne",555-0101\n"Lee, Bo",555-0102', "Roy, Anne | Lee, Bo"],
  ["Roy, Anne\tLee, Bo\nDay, Cy\tFox, Di", "Roy, Anne + Lee, Bo | Day, Cy + Fox, Di"],
  ["Margaret\nMargaret\nMargaret 2\nPlayer 4", "Margaret | Margaret | Margaret 2 | Player 4"],
  ['Robert "Bob" Lee\nAnne (the younger)\n李明', 'Robert "Bob" Lee | Anne (the younger) | 李明'],
  ["Anne, Bo, Cy, Di", "Anne + Bo + Cy + Di"],
  ["Anne & Bo\nCy et Di\nEd / Flo\nAndy", "Anne + Bo | Cy + Di | Ed + Flo | Andy"],
  ["Anne Roy\tBo Lee\nCy Day\tDi Fox\nEd Orr", "Anne Roy + Bo Lee | Cy Day + Di Fox | Ed Orr"],
  ["Player 1\tPlayer 2\nAnne\tBo", "Anne + Bo"],
  ["First\tLast\tFirst\tLast\nAnne\tRoy\tBo\tLee", "Anne Roy + Bo Lee"],
  ["\n \n12\n", ""],
])("%j is %j", (text, names) => {
  expect(read(text)).toBe(names);
});

test("the director can read the columns another way", () => {
  const text = "Roy\tAnne\tLaval\nLee\tBo\tHull";
  expect(read(text, { reading: "reversed" })).toBe("Anne Roy | Bo Lee");
  expect(read(text, { reading: "several" })).toBe("Roy + Anne | Lee + Bo");
  expect(read(text, { columns: [1] })).toBe("Anne | Bo");
  expect(read("Roy, Anne\nBo Lee", { reading: "reversed" })).toBe("Anne Roy | Bo Lee");
});

test("what is left out is named", () => {
  expect(sheetOf("Our club\nName\tPhone\nAnne\t555-0101").leftOut).toEqual(["Our club", "Name Phone"]);
});
