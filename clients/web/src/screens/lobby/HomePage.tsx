import { useState } from "preact/hooks";
import {
  COURSE_DONE,
  chosenRules,
  courseStep,
  hasPlayed,
  type Level,
  opponents,
} from "../../browser/preferences";
import { CardFace } from "../../cards/CardFace";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { withName } from "../../components/NameDialog";
import { SettingsDialog } from "../../components/SettingsDialog";
import { capital } from "../../logic/notation";
import {
  gameFor,
  numberWord,
  playersIn,
  presetWords,
  sameRules,
  USUAL_PLAYERS,
  withPlayers,
  withPreset,
} from "../../logic/settings";
import { isNamed } from "../../net/identity";
import { openTable, playWithBots, quickPlay } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Card, Catalogue } from "../../wire";
import { PublicTables, useTables, YourGames } from "./TableLists";

const FAN: Card[] = ["JK", "JH", "JD", "AH", "KH"];

export function HomePage() {
  const [making, setMaking] = useState(false);
  const catalogue = useCatalogue().data;
  const rules = chosenRules.value ?? catalogue?.default ?? {};
  const players = playersIn(rules);
  const isNew = !(hasPlayed.value || isNamed.value || courseStep.value === COURSE_DONE);
  const { mine, nights, others, leave } = useTables();
  return (
    <Page title="">
      <div class="home columns">
        <YourGames rows={mine} nights={nights} leave={leave} />
        <section class="hero stack">
          <div class="fan" aria-hidden="true">
            {FAN.map((card) => (
              <CardFace key={card} card={card} />
            ))}
          </div>
          <h1>Five Hundred</h1>
          <nav class="practice" aria-label="Practice">
            <Link class={isNew ? "button" : undefined} href="/learn">
              {isNew && !courseStep.value ? "I'm new" : "Learn"}
            </Link>
            <Link href="/puzzles">Puzzles</Link>
            <Link href="/daily">Daily deal</Link>
          </nav>
          {catalogue ? (
            <HowMany
              {...{ catalogue, rules }}
              onChange={(number) => (chosenRules.value = withPlayers(catalogue, rules, number))}
            />
          ) : (
            <div class="how-many" />
          )}
          <div class="ways">
            <div class="play-now">
              <Way class="main big" label="Play now" does={playWithBots}>
                {withWhichBots(players)}
              </Way>
              <Opponents levels={catalogue?.levels ?? []} />
            </div>
            <Way class="big" label="Invite friends" does={() => withName(() => openTable({ private: true }))}>
              They need only your link
            </Way>
            <Way label="Quick play" does={() => withName(quickPlay)}>
              With anyone here
            </Way>
            <Way label="Make a table…" does={() => withName(async () => setMaking(true))}>
              Your own settings
            </Way>
          </div>
          {catalogue && <p class="small">{gameFor(catalogue, players).description}</p>}
          {catalogue && <Presets catalogue={catalogue} />}
        </section>
        <div class="stack">
          <PublicTables rows={others} />
          <section class="panel row">
            <p class="grow small">Rounds, partners and standings for a whole room, from one link.</p>
            <Link class="button" href="/n">
              Club night
            </Link>
          </section>
        </div>
      </div>
      {making && <SettingsDialog onClose={() => setMaking(false)} onSave={openTable} />}
    </Page>
  );
}

function withWhichBots(players: number): string {
  if (players === USUAL_PLAYERS) return "With the best bot as partner";
  return players === 2 ? "Against a bot" : `With ${numberWord(players - 1)} bots`;
}

type WayProps = { label: string; class?: string; does: () => unknown; children: string };

function Way({ label, class: kind = "", does, children }: WayProps) {
  return (
    <Button class={`described ${kind}`} does={does}>
      {label} <span>{children}</span>
    </Button>
  );
}

function Opponents({ levels }: { levels: Catalogue["levels"] }) {
  const chosen = opponents.value ?? levels.find((level) => level.default)?.name;
  return (
    <label>
      <span>Opponents</span>
      <select value={chosen} onChange={(event) => (opponents.value = event.currentTarget.value as Level)}>
        {levels.map(({ name, description }) => (
          <option key={name} value={name} title={description}>
            {capital(name)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Presets({ catalogue }: { catalogue: Catalogue }) {
  const rules = chosenRules.value ?? catalogue.default;
  const chosen = catalogue.presets.find(({ name }) => name === rules.preset);
  const changed = chosen && !sameRules(catalogue.options, rules, withPreset(catalogue, rules, chosen.rules));
  return (
    <fieldset class="presets">
      <legend class="small">Rules for the tables that you make</legend>
      {catalogue.presets.map((preset) => (
        <label key={preset.name} class={preset === chosen ? "chosen" : undefined}>
          <input
            type="radio"
            name="preset"
            checked={preset === chosen}
            onClick={() => (chosenRules.value = withPreset(catalogue, rules, preset.rules))}
          />
          <span>
            <b>{capital(presetWords(preset.name))}</b>{" "}
            {preset === chosen && changed && <span class="tag">with house rules</span>}
            <br />
            <span class="small">{preset.description}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
