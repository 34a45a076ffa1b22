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
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { withName } from "../../components/NameDialog";
import { SettingsDialog } from "../../components/SettingsDialog";
import { gameFor, playersIn, sameRules, withPlayers, withPreset } from "../../logic/settings";
import { isNamed } from "../../net/identity";
import { openTable, playWithBots, quickPlay } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Card, Catalogue } from "../../wire";
import { t } from "../../words";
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
          <LanguageSwitch />
          <div class="fan" aria-hidden="true">
            {FAN.map((card) => (
              <CardFace key={card} card={card} />
            ))}
          </div>
          <h1>{t("common.title")}</h1>
          <nav class="practice" aria-label={t("lobby.practice")}>
            <Link class={isNew ? "button" : undefined} href="/learn">
              {isNew && !courseStep.value ? t("lobby.i_am_new") : t("lobby.learn")}
            </Link>
            <Link href="/puzzles">{t("lobby.puzzles")}</Link>
            <Link href="/daily">{t("lobby.daily_deal")}</Link>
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
              <Way class="main big" label={t("lobby.play_now")} does={playWithBots}>
                {t("lobby.with_which_bots", { bots: players - 1 })}
              </Way>
              <Opponents levels={catalogue?.levels ?? []} />
            </div>
            <Way
              class="big"
              label={t("lobby.invite_friends")}
              does={() => withName(() => openTable({ private: true }))}
            >
              {t("lobby.invite_friends_about")}
            </Way>
            <Way label={t("lobby.quick_play")} does={() => withName(quickPlay)}>
              {t("lobby.quick_play_about")}
            </Way>
            <Way label={t("lobby.make_a_table_more")} does={() => withName(async () => setMaking(true))}>
              {t("lobby.make_a_table_about")}
            </Way>
          </div>
          {catalogue && <p class="small">{gameFor(catalogue, players).description}</p>}
          {catalogue && <Presets catalogue={catalogue} />}
        </section>
        <div class="stack">
          <PublicTables rows={others} />
          <section class="panel row wrap public">
            <p class="grow small">{t("lobby.club_night_about")}</p>
            <Link class="button" href="/n">
              {t("lobby.club_night")}
            </Link>
          </section>
        </div>
      </div>
      {making && <SettingsDialog onClose={() => setMaking(false)} onSave={openTable} />}
    </Page>
  );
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
      <span>{t("lobby.opponents")}</span>
      <select value={chosen} onChange={(event) => (opponents.value = event.currentTarget.value as Level)}>
        {levels.map(({ name, label, description }) => (
          <option key={name} value={name} title={description}>
            {t("lobby.capital", { text: label })}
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
      <legend class="small">{t("lobby.your_rules")}</legend>
      {catalogue.presets.map((preset) => (
        <label key={preset.name} class={preset === chosen ? "chosen" : undefined}>
          <input
            type="radio"
            name="preset"
            checked={preset === chosen}
            onClick={() => (chosenRules.value = withPreset(catalogue, rules, preset.rules))}
          />
          <span>
            <b>{t("lobby.capital", { text: preset.label })}</b>{" "}
            {preset === chosen && changed && <span class="tag">{t("lobby.with_house_rules")}</span>}
            <br />
            <span class="small">{preset.description}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
