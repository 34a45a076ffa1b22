import { useState } from "preact/hooks";
import { chosenRules, friendsRules, largePrint } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { stored } from "../../browser/stored";
import { useCatalogue } from "../../components/catalogue";
import { useGroups } from "../../components/groups";
import { HouseRules } from "../../components/HouseRules";
import { HowMany } from "../../components/HowMany";
import { filledIn, NameFields } from "../../components/NameFields";
import { YourPads } from "../../components/YourPads";
import { draftOf, rulesOf } from "../../logic/houseRules";
import { sidesFor } from "../../logic/pads";
import { playersIn } from "../../logic/settings";
import { send } from "../../net/socket";
import { Button, Form } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Catalogue, Pad, Rules } from "../../wire";
import { t } from "../../words";
import "./new-pad.css";

const lastTime = stored<{ names: string[]; rules?: Partial<Rules> }>("pad-players", { names: [] });

export function NewPadPage() {
  const catalogue = useCatalogue();
  return (
    <Page title={t("lobby.score_pad")} narrow>
      <div class={largePrint.value ? "new-pad stack large" : "new-pad stack"}>
        <h1>{t("lobby.score_pad")}</h1>
        {catalogue.data ? <NewPad catalogue={catalogue.data} /> : <Pending of={catalogue} />}
        {catalogue.data && <YourPads />}
      </div>
    </Page>
  );
}

/** The form opens with this pad's players and rules, whichever phone made it. A group's pads start at the group. */
export function NewPadLink({ pad: { id, names, rules } }: { pad: Pad }) {
  const [group] = useGroups({ pad: id }) ?? [];
  return (
    <Link
      class="button"
      href={group ? `/f/${group.id}#pad` : "/p"}
      onClick={() => (lastTime.value = { names, rules })}
    >
      {t("pad.new")}
    </Link>
  );
}

function NewPad({ catalogue }: { catalogue: Catalogue }) {
  const [typed, setTyped] = useState(lastTime.value.names);
  const [draft, setDraft] = useState(() =>
    draftOf(catalogue, lastTime.value.rules ?? friendsRules.value ?? chosenRules.value ?? catalogue.default),
  );
  const rules = rulesOf(catalogue, draft);
  const players = playersIn(rules);
  const names = Array.from({ length: players }, (_, seat) => typed[seat] ?? "");
  const sides = sidesFor(players, Number(rules.teams));
  const setNames = (now: string[]) => setTyped([...now, ...typed.slice(players)]);

  const start = async () => {
    const { pad } = await send("pad.create", { names: filledIn(names), rules, key: randomHex() });
    lastTime.value = { names: typed, rules };
    go(`/p/${pad}`);
  };
  return (
    <Form verb={t("pad.start")} does={start}>
      <HowMany {...{ catalogue, rules }} onChange={(players) => setDraft({ ...draft, players })} />
      <NameFields {...{ names, sides }} onChange={setNames} />
      {sides.length < players && names.every(Boolean) && (
        <Button
          class="flat change-partners"
          does={() => setNames([...names.slice(0, 1), ...names.slice(2), ...names.slice(1, 2)])}
        >
          {t("pad.change_partners")}
        </Button>
      )}
      <HouseRules {...{ catalogue, draft }} onChange={setDraft} />
    </Form>
  );
}
