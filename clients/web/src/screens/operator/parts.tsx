/** What the operator's screens are made of. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Pending } from "../../ui/Page";
import { t } from "../../words";
import { useAnswer } from "./orders";

const ROWS_AT_A_TIME = 50;

/** A date and a time, which are never split over two lines. */
export const when = (at: number) => <time class="when">{t("operator.time", { at })}</time>;

export function Panel({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

type AskProps = {
  label: ComponentChildren;
  question: string;
  caution: string;
  verb: string;
  does: () => Promise<unknown>;
  class?: string;
};

/** The button for an order that cannot be undone. */
export function AskFirst({ label, question, caution, verb, does, class: kind }: AskProps) {
  const [asks, setAsks] = useState(false);
  return (
    <>
      <Button class={kind} does={() => setAsks(true)}>
        {label}
      </Button>
      {asks && (
        <ConfirmDialog title={question} verb={verb} does={does} onClose={() => setAsks(false)}>
          {caution}
        </ConfirmDialog>
      )}
    </>
  );
}

/** A list that may have thousands of items, of which it draws a few at a time. */
export function Rows<T>({ of, none, draw }: { of: T[]; none: string; draw: (item: T) => VNode }) {
  const [most, setMost] = useState(ROWS_AT_A_TIME);
  if (!of.length) return <p class="quiet">{none}</p>;
  return (
    <>
      <ul class="rows">{of.slice(0, most).map(draw)}</ul>
      {of.length > most && (
        <Button does={() => setMost(most + ROWS_AT_A_TIME)}>{t("operator.show_more")}</Button>
      )}
    </>
  );
}

type PagesProps<T> = {
  path: string;
  polled?: boolean;
  before?: string;
  draw: (page: T, isFirst: boolean) => ComponentChildren;
};

/** A list that the server gives a page at a time, newest first. */
export function Pages<T extends { next: string | null }>({ path, polled, before, draw }: PagesProps<T>) {
  const query = before ? `${path.includes("?") ? "&" : "?"}before=${encodeURIComponent(before)}` : "";
  const page = useAnswer<T>(path + query, polled);
  const [wantsMore, setWantsMore] = useState(false);
  if (!page.data) return <Pending of={page} />;
  const { next } = page.data;
  return (
    <>
      {draw(page.data, !before)}
      {next && wantsMore && <Pages {...{ path, draw }} before={next} />}
      {next && !wantsMore && <Button does={() => setWantsMore(true)}>{t("operator.show_older")}</Button>}
    </>
  );
}
