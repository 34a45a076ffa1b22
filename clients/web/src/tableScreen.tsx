/** The table's code is half of the page's. The first screen is drawn without it, and then fetches it. */

import { signal } from "@preact/signals";
import { language } from "./browser/language";
import { Lazy } from "./ui/Lazy";
import { Page, Pending } from "./ui/Page";
import { loadWords } from "./words";

const load = () => import("./screens/table/TablePage");
const fetched = signal<Awaited<ReturnType<typeof load>> | "failed" | undefined>(undefined);

export function fetchTableScreen(): void {
  Promise.all([load(), loadWords(language, "table")]).then(
    ([code]) => (fetched.value = code),
    () => (fetched.value = "failed"),
  );
}

export function TableScreen({ id }: { id: string }) {
  const code = fetched.value;
  if (code === "failed") return <Lazy load={load} draw={({ TablePage }) => <TablePage id={id} />} />;
  if (code) return <code.TablePage id={id} />;
  return (
    <Page title="">
      <Pending of={{}} />
    </Page>
  );
}
