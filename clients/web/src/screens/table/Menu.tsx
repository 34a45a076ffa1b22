import { useState } from "preact/hooks";
import { CallLink } from "../../components/CallLink";
import { ToGroup } from "../../components/groups";
import { Preferences } from "../../components/Preferences";
import { changeableSettings } from "../../logic/actions";
import { menuItems } from "../../logic/menu";
import type { Labelled } from "../../logic/messages";
import { rulesInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { settingsInWords } from "../../logic/settings";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { t } from "../../words";
import { carryOut } from "./ActionButton";
import { Arming } from "./Arming";
import { AutoPlay } from "./SlowGame";

export type Panel =
  | "menu"
  | "sheet"
  | "chat"
  | "rules"
  | "invite"
  | "call"
  | "people"
  | "last"
  | "recap"
  | "notify"
  | "previous";

const focus = (button: HTMLElement | null) => button?.focus();

export function Menu({ scene, open }: { scene: Scene; open: (panel?: Panel) => void }) {
  const [pending, setPending] = useState<string>();
  const houseRules = scene.view.settings.changes;
  const link = scene.you?.call_link;
  const items = menuItems(scene);
  const asked = items.find(({ label }) => label === pending);
  const choose = (item: Labelled) => {
    open();
    return carryOut(item);
  };
  if (asked) {
    return (
      <>
        <p>{asked.caution}</p>
        <Arming kind="even">
          <button type="button" onClick={() => setPending(undefined)} ref={focus}>
            {t("common.back")}
          </button>
          <Button class="main" does={() => choose(asked)}>
            {asked.label}
          </Button>
        </Arming>
      </>
    );
  }
  return (
    <>
      {link && <CallLink link={link} />}
      <div class="menu">
        <Button does={() => open("rules")}>{t("table.rules_and_glossary")}</Button>
        <Button does={() => open("sheet")}>{t("common.score_sheet")}</Button>
        {scene.view.tournament ? (
          <Link class="button" href={`/n/${scene.view.tournament.id}`}>
            {t("common.standings")}
          </Link>
        ) : (
          !scene.view.daily && <Button does={() => open("invite")}>{t("table.invite")}</Button>
        )}
        <Button does={() => open("people")}>{t("table.people")}</Button>
        {changeableSettings(scene).includes("call_link") && (
          <Button does={() => open("call")}>{t("call.set", { has: Boolean(link) })}</Button>
        )}
        <Link class="button" href="/">
          {scene.you && scene.view.settings.slow ? t("slow.to_lobby") : t("common.lobby")}
        </Link>
        <ToGroup table={scene.table} />
        {items.map((item) => (
          <Button key={item.label} does={() => (item.caution ? setPending(item.label) : choose(item))}>
            {item.label}
          </Button>
        ))}
      </div>
      <AutoPlay scene={scene} />
      <Preferences slow={scene.view.settings.slow} />
      <p class="quiet small">{settingsInWords(scene.view)}</p>
      {houseRules.length > 0 && <p class="quiet small">{rulesInWords(houseRules)}</p>}
    </>
  );
}
