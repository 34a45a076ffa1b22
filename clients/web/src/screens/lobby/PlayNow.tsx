/** The button that deals a game with bots, and the dialog that changes which game. */

import { useState } from "preact/hooks";
import { chosenRules, type Level, opponents, ruleSets } from "../../browser/preferences";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import {
  gameFor,
  hasHouseRules,
  playersIn,
  sameRules,
  USUAL_PLAYERS,
  withPlayers,
  withPreset,
} from "../../logic/settings";
import { playWithBots } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Page";
import type { Catalogue } from "../../wire";
import { sentences, t } from "../../words";

function choicesIn(catalogue: Catalogue) {
  const rules = chosenRules.value ?? catalogue.default;
  return {
    rules,
    players: playersIn(rules),
    preset: rules.preset ?? catalogue.default.preset,
    changed: hasHouseRules(catalogue, rules),
    level: opponents.value ?? catalogue.levels.find((each) => each.default)?.name ?? "",
  };
}

export function PlayNow() {
  const [isChanging, setChanging] = useState(false);
  const catalogue = useCatalogue();
  const chosen = catalogue.data && choicesIn(catalogue.data);
  const close = () => setChanging(false);
  return (
    <div class="play-now">
      <Button class="way main" does={playWithBots}>
        <span class="grow">
          <b>{t("lobby.play_now")}</b> <small>{chosen && t("lobby.play_now_about", chosen)}</small>{" "}
          <small>{chosen && t("lobby.play_now_rules", chosen)}</small>
        </span>
      </Button>
      <Button class="change" aria-haspopup="dialog" does={() => setChanging(true)}>
        <Icon name="sliders" />
        {t("lobby.change")}
      </Button>
      {isChanging && (
        <Dialog title={t("lobby.play_now_title")} onClose={close}>
          {catalogue.data ? <Choices catalogue={catalogue.data} /> : <Pending of={catalogue} />}
          <div class="form-end stack">
            <Button class="main" does={close}>
              {t("lobby.done")}
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Choices({ catalogue }: { catalogue: Catalogue }) {
  const { rules, players, preset, changed, level } = choicesIn(catalogue);
  const sets = ruleSets.value.map((set) => ({
    name: `kept ${set.name}`,
    label: set.name,
    description: t("rule_sets.yours"),
    rules: set.rules,
  }));
  const kept = sets.find(
    (set) => set.rules.preset === preset && sameRules(catalogue.options, set.rules, rules),
  );
  const presets = catalogue.presets.map((each) => ({
    ...each,
    rules: withPreset(catalogue, rules, each.rules),
  }));
  return (
    <>
      <div>
        <HowMany
          {...{ catalogue, rules }}
          title={t("lobby.players_with_you")}
          onChange={(number) => (chosenRules.value = withPlayers(catalogue, rules, number))}
        />
        <p class="quiet small">
          {sentences(
            gameFor(catalogue, players).description,
            players === USUAL_PLAYERS && t("lobby.expert_partner"),
          )}
        </p>
      </div>
      <OneOf
        title={t("lobby.opponents")}
        among={catalogue.levels}
        chosen={level}
        choose={({ name }) => (opponents.value = name as Level)}
      />
      <OneOf
        title={t("common.rules")}
        among={[...presets, ...sets]}
        chosen={kept?.name ?? preset}
        note={changed && !kept ? t("lobby.with_house_rules") : undefined}
        choose={(each) => (chosenRules.value = each.rules)}
      />
    </>
  );
}

type Described = { name: string; label: string; description: string };
type OneOfProps<T> = { title: string; among: T[]; chosen: string; note?: string; choose: (one: T) => void };

/** Radio buttons, with the chosen one's description under them. Pressing that one again drops its `note`. */
function OneOf<T extends Described>({ title, among, chosen, note, choose }: OneOfProps<T>) {
  return (
    <fieldset class="one-of">
      <legend>
        <b>{title}</b> {note && <span class="tag">{note}</span>}
      </legend>
      <div>
        {among.map((each) => (
          <label key={each.name} class="pick">
            <input type="radio" name={title} checked={each.name === chosen} onClick={() => choose(each)} />
            <span>{t("lobby.capital", { text: each.label })}</span>
          </label>
        ))}
      </div>
      <p class="quiet small">{among.find(({ name }) => name === chosen)?.description}</p>
    </fieldset>
  );
}
