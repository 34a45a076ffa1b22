import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { Preferences } from "../../components/Preferences";
import { type MenuItem, menuItems } from "../../logic/menu";
import { rulesInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Arming } from "./Arming";
import { SettingsSummary } from "./SettingsSummary";

export type Panel = "menu" | "sheet" | "chat" | "rules" | "invite" | "people" | "last";

const focus = (button: HTMLElement | null) => button?.focus();

export function Menu({ scene, open }: { scene: Scene; open: (panel?: Panel) => void }) {
  const [pending, setPending] = useState<string>();
  const houseRules = scene.view.settings.house_rules;
  const items = menuItems(scene);
  const asked = items.find(({ label }) => label === pending);
  const carryOut = async ({ command }: MenuItem) => {
    open();
    await perform(command);
    if (command.command === "table.leave") go("/");
  };
  if (asked) {
    return (
      <>
        <p>{asked.caution}</p>
        <Arming kind="even">
          <button type="button" onClick={() => setPending(undefined)} ref={focus}>
            Back
          </button>
          <Button class="main" does={() => carryOut(asked)}>
            {asked.label}
          </Button>
        </Arming>
      </>
    );
  }
  return (
    <>
      <div class="menu">
        <Button does={() => open("rules")}>Rules and glossary</Button>
        <Button does={() => open("sheet")}>Score sheet</Button>
        {scene.view.tournament ? (
          <Link class="button" href={`/n/${scene.view.tournament.id}`}>
            Standings
          </Link>
        ) : (
          !scene.view.daily && <Button does={() => open("invite")}>Invite</Button>
        )}
        <Button does={() => open("people")}>People</Button>
        <Link class="button" href="/">
          Lobby
        </Link>
        {items.map((item) => (
          <Button key={item.label} does={() => (item.caution ? setPending(item.label) : carryOut(item))}>
            {item.label}
          </Button>
        ))}
      </div>
      <Preferences />
      {scene.view.unrated && <p class="small">{scene.view.unrated}</p>}
      <p class="quiet small">
        <SettingsSummary view={scene.view} />
        {houseRules.length > 0 && `. ${rulesInWords(houseRules)}.`}
      </p>
    </>
  );
}
