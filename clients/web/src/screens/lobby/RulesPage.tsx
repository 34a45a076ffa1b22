import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { Rulebook } from "../../components/Rulebook";
import { withPlayers } from "../../logic/settings";
import { Page } from "../../ui/Page";
import { t } from "../../words";

export function RulesPage() {
  const catalogue = useCatalogue().data;
  const [shown, setShown] = useState(chosenRules.value);
  const rules = shown ?? catalogue?.default ?? {};
  return (
    <Page title={t("lobby.how_to_play")} narrow>
      <h1>{t("lobby.how_to_play")}</h1>
      {catalogue && (
        <HowMany
          {...{ catalogue, rules }}
          onChange={(players) => setShown(withPlayers(catalogue, rules, players))}
        />
      )}
      <Rulebook rules={shown} />
    </Page>
  );
}
