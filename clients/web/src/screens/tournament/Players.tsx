/** Who has entered, and what the director can do about each. */

import { useState } from "preact/hooks";
import { Select } from "../../components/Select";
import { newcomersIn, peopleIn } from "../../logic/standings";
import { actionIn, type Live, type Verb } from "../../logic/tournament";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { Name } from "../../ui/Name";
import type { Entrant } from "../../wire";
import { t } from "../../words";
import { Confirm } from "./Confirm";
import { fieldLabel, type Typed } from "./fields";

export function Players({ night }: { night: Live }) {
  const [chosen, choose] = useState<string>();
  const entrant = night.entrants.find(({ id }) => id === chosen);
  const mayChange = actionIn(night, "remove") || actionIn(night, "hand_over");
  const listed = night.entrants
    .filter(({ level, withdrawn }) => !level || (actionIn(night, "substitute") && !withdrawn))
    .sort((one, other) => Number(!!one.level) - Number(!!other.level) || one.name.localeCompare(other.name));
  return (
    <>
      <Fold
        title={t("night.players", { count: peopleIn(night).length })}
        class="panel"
        startsOpen={night.status === "entering"}
      >
        {listed.length === 0 && <p class="quiet">{t("night.nobody_yet")}</p>}
        <ul class="entrants">
          {listed.map((each) => (
            <li key={each.id} class="row">
              <span class="grow">
                <Name of={each} /> <span class="quiet small">{each.note}</span>
              </span>
              {mayChange && (
                <Button
                  aria-label={t("director.change_named", { name: each.name })}
                  does={() => choose(each.id)}
                >
                  {t("director.change")}
                </Button>
              )}
            </li>
          ))}
        </ul>
      </Fold>
      {entrant && <PlayerDialog night={night} entrant={entrant} onClose={() => choose(undefined)} />}
    </>
  );
}

type Props = { night: Live; entrant: Entrant; onClose: () => void };

function PlayerDialog({ night, entrant, onClose }: Props) {
  const [step, setStep] = useState<Verb>();
  const { id: user, name, level, withdrawn, placed } = entrant;
  const fields = { tournament: night.id, user };
  if (step === "substitute") return <Substitution {...{ night, entrant, onClose }} />;
  if (step === "remove" || step === "hand_over") {
    const does = () => send(`tournament.${step}`, fields);
    return <Confirm command={step} what={name} {...{ night, does, onClose }} />;
  }
  const applies = {
    substitute: placed,
    add: withdrawn,
    remove: !level,
    hand_over: !level && user !== me.value?.id,
  };
  const choices = (Object.keys(applies) as (keyof typeof applies)[]).filter(
    (command) => applies[command] && actionIn(night, command),
  );
  const choose = (command: Verb) =>
    command === "add" ? send("tournament.add", fields).then(onClose) : setStep(command);
  return (
    <Dialog title={name} onClose={onClose}>
      {choices.map((command) => (
        <Button key={command} does={() => choose(command)}>
          {t("director.for_player", { command })}
        </Button>
      ))}
      {choices.length === 0 && <p>{t("director.nothing_to_change")}</p>}
    </Dialog>
  );
}

const [BOT, BY_USERNAME] = ["a bot", "by username"];

export function Substitution({ night, entrant, onClose }: Props) {
  const choices = [
    ...newcomersIn(night).map(({ id, name }) => ({ value: id, label: name, description: "" })),
    ...(night.settings.cards === "online" ? [{ value: BOT, label: t("name.a_bot"), description: "" }] : []),
    { value: BY_USERNAME, label: t("director.by_username"), description: "" },
  ];
  const [chosen, choose] = useState(choices[0]?.value ?? BOT);
  const substitute = (typed: Typed) => {
    const by = chosen === BOT ? undefined : chosen === BY_USERNAME ? typed("user").trim() : chosen;
    return send("tournament.substitute", { tournament: night.id, user: entrant.id, by }).then(onClose);
  };
  return (
    <Dialog title={t("director.substitute_for", { name: entrant.name })} onClose={onClose}>
      <Form verb={t("director.verb", { command: "substitute" })} danger does={substitute}>
        <Select
          option={{ name: "by", title: fieldLabel("by"), choices }}
          value={chosen}
          onChange={(value) => choose(`${value}`)}
        />
        {chosen === BY_USERNAME && (
          <Field label={fieldLabel("user")} name="user" required autocapitalize="none" />
        )}
        <p class="quiet small">{actionIn(night, "substitute")?.note}</p>
      </Form>
    </Dialog>
  );
}
