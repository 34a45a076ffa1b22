import { Suited } from "../cards/suits";
import { rulesInWords } from "../logic/narration";
import { bidGrid, partsOf } from "../logic/notation";
import { useFetched } from "../ui/hooks";
import { Pending } from "../ui/Page";
import type { Rulebook as Book, Rules, Rung } from "../wire";
import { t } from "../words";
import { BidCell } from "./BidCell";
import "./bid-ladder.css";

/** `rules` may also be as they are typed. */
export function useRulebook(rules: Partial<Rules> | string | null) {
  const spell = (given: object) => Object.entries(given).map(([name, value]) => `${name}=${value}`);
  const text = typeof rules === "string" ? rules : spell(rules ?? {}).join(",");
  return useFetched<Book>(`/api/rulebook?rules=${encodeURIComponent(text)}`);
}

export function Rulebook({ rules }: { rules: Partial<Rules> | null }) {
  const fetched = useRulebook(rules);
  return fetched.data ? <RulesInFull book={fetched.data} /> : <Pending of={fetched} />;
}

/** Every bid, lowest first. Each suit keeps its column, and a misère has a row to itself wherever it falls. */
export function Ladder({ bids }: { bids: Rung[] }) {
  const { columns } = bidGrid(bids.map(({ bid }) => bid));
  return (
    <ol class="bid-ladder paper" style={{ "--columns": columns }}>
      {bids.map((rung) => (
        <li key={rung.bid} class={`in-${partsOf(rung.bid)?.[1] ?? "all"}`}>
          <BidCell {...rung} />
        </li>
      ))}
    </ol>
  );
}

export function RulesInFull({ book: { house_rules, sections, bids, glossary } }: { book: Book }) {
  return (
    <div class="rulebook stack">
      <p class="quiet">{rulesInWords(house_rules)}</p>
      {sections.map(({ title, text }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>
            <Suited text={text} />
          </p>
        </section>
      ))}
      <section>
        <h2>{t("lobby.bid_values")}</h2>
        <Ladder bids={bids} />
      </section>
      <section class="glossary">
        <h2>{t("lobby.glossary")}</h2>
        <dl>
          {glossary.map(({ title, text }) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </section>
    </div>
  );
}
