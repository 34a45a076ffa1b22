import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { CardFace } from "../../cards/CardFace";
import { useCatalogue } from "../../components/catalogue";
import { withName } from "../../components/NameDialog";
import { SettingsDialog } from "../../components/SettingsDialog";
import { capital } from "../../logic/notation";
import { sameRules } from "../../logic/settings";
import { openTable, playWithBots, quickPlay } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Page } from "../../ui/Page";
import type { Card, Catalogue } from "../../wire";
import { TableLists } from "./TableLists";

const FAN: Card[] = ["JK", "JH", "JD", "AH", "KH"];

export function HomePage() {
  const [making, setMaking] = useState(false);
  const catalogue = useCatalogue().data;
  return (
    <Page title="">
      <div class="columns">
        <section class="hero stack">
          <div class="fan" aria-hidden="true">
            {FAN.map((card) => (
              <CardFace key={card} card={card} />
            ))}
          </div>
          <h1>Five Hundred</h1>
          <Button class="main big" does={playWithBots}>
            Play now
          </Button>
          <p class="small">You and an expert bot, against two more.</p>
          {catalogue && <Presets catalogue={catalogue} />}
        </section>
        <div class="stack">
          <section class="panel stack">
            <h2>Play with people</h2>
            <div class="row wrap even">
              <Button does={() => withName(() => openTable({ private: true }))}>Invite friends</Button>
              <Button does={() => withName(quickPlay)}>Quick play</Button>
              <Button does={() => withName(async () => setMaking(true))}>Make a table…</Button>
            </div>
            <p class="quiet small">Friends need only your link. Quick play seats you with whoever is here.</p>
          </section>
          <TableLists />
        </div>
      </div>
      {making && <SettingsDialog onClose={() => setMaking(false)} onSave={openTable} />}
    </Page>
  );
}

function Presets({ catalogue }: { catalogue: Catalogue }) {
  const rules = chosenRules.value ?? catalogue.default;
  const chosen = catalogue.presets.find(({ name }) => name === rules.preset);
  const changed = chosen && !sameRules(catalogue.options, rules, chosen.rules);
  return (
    <fieldset class="presets">
      <legend class="unseen">Rules</legend>
      {catalogue.presets.map((preset) => (
        <label key={preset.name} class={preset === chosen ? "chosen" : undefined}>
          <input
            type="radio"
            name="preset"
            checked={preset === chosen}
            onClick={() => (chosenRules.value = preset.rules)}
          />
          <span>
            <b>{capital(preset.name)}</b>{" "}
            {preset === chosen && changed && <span class="tag">with house rules</span>}
            <br />
            <span class="small">{preset.description}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
