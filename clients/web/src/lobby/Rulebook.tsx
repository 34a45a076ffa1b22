import { chosenRules } from "../app/preferences";
import { Suited } from "../cards/suits";
import { ScoreTable } from "../table/BiddingBox";
import { useFetched } from "../ui/hooks";
import { Page, Pending } from "../ui/Page";
import type { Rulebook as Book, Rules } from "../wire";
import { rulesInWords } from "../words/narration";

export function useRulebook(rules: Partial<Rules> | null) {
  const spelt = Object.entries(rules ?? {}).map(([name, value]) => `${name}=${value}`);
  return useFetched<Book>(`/api/rulebook?rules=${encodeURIComponent(spelt.join(","))}`);
}

export function RulesPage() {
  return (
    <Page title="How to play" narrow>
      <h1>How to play</h1>
      <Rulebook rules={chosenRules.value} />
    </Page>
  );
}

export function Rulebook({ rules }: { rules: Partial<Rules> | null }) {
  const fetched = useRulebook(rules);
  if (!fetched.data) return <Pending of={fetched} />;
  const { house_rules, sections, bids, glossary } = fetched.data;
  return (
    <div class="rulebook stack">
      <p class="quiet">{rulesInWords(house_rules)}.</p>
      {sections.map(({ title, text }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>
            <Suited text={text} />
          </p>
        </section>
      ))}
      <h2>What each bid is worth</h2>
      <ScoreTable ladder={bids} />
      <h2>Glossary</h2>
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
