import { chosenRules } from "../../browser/preferences";
import { Rulebook } from "../../components/Rulebook";
import { Page } from "../../ui/Page";

export function RulesPage() {
  return (
    <Page title="How to play" narrow>
      <h1>How to play</h1>
      <Rulebook rules={chosenRules.value} />
    </Page>
  );
}
