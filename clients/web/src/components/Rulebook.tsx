import { Suited } from "../cards/suits";
import { rulesInWords } from "../logic/narration";
import { useFetched } from "../ui/hooks";
import { Pending } from "../ui/Page";
import type { Rulebook as Book, Rules } from "../wire";
import { t } from "../words";
import { BidTable } from "./BidTable";

export function useRulebook(rules: Partial<Rules> | null) {
  const spelt = Object.entries(rules ?? {}).map(([name, value]) => `${name}=${value}`);
  return useFetched<Book>(`/api/rulebook?rules=${encodeURIComponent(spelt.join(","))}`);
}

export function Rulebook({ rules }: { rules: Partial<Rules> | null }) {
  const fetched = useRulebook(rules);
  if (!fetched.data) return <Pending of={fetched} />;
  const { house_rules, sections, bids, glossary } = fetched.data;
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
      <h2>{t("lobby.bid_values")}</h2>
      <BidTable ladder={bids} />
      <h2>{t("lobby.glossary")}</h2>
      <dl>
        {glossary.map(({ title, text }) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
