/** Who has entered, and what the director can do about each. */

import { useState } from "preact/hooks";
import { Select } from "../../components/Select";
import { newcomersIn, peopleIn, placedIn } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Name } from "../../ui/Name";
import type { Entrant } from "../../wire";
import { Fold } from "./Fold";
import type { Typed } from "./fields";

export function Players({ t }: { t: Live }) {
  const [chosen, choose] = useState<string>();
  const entrant = t.entrants.find(({ id }) => id === chosen);
  const mayChange = actionIn(t, "tournament.remove") || actionIn(t, "tournament.hand_over");
  const newcomers = new Set(newcomersIn(t));
  const byId = new Map(t.entrants.map((each) => [each.id, each]));
  const listed = t.entrants
    .filter(({ level, withdrawn }) => !level || (actionIn(t, "tournament.substitute") && !withdrawn))
    .sort((one, other) => Number(!!one.level) - Number(!!other.level) || one.name.localeCompare(other.name));
  const noteOn = (each: Entrant) => {
    const partner = byId.get(each.partner ?? "");
    if (each.withdrawn) return "withdrawn";
    if (each.level) return `${each.level} bot`;
    if (partner) return `${partner.partner === each.id ? "with" : "asks for"} ${partner.name}`;
    return t.status !== "over" && t.round > 0 && newcomers.has(each)
      ? "waiting for a round"
      : each.bot && "bot";
  };
  return (
    <>
      <Fold title={`Players (${peopleIn(t).length})`} class="panel" startsOpen={t.status === "entering"}>
        {listed.length === 0 && <p class="quiet">Nobody has entered yet.</p>}
        <ul class="entrants">
          {listed.map((each) => (
            <li key={each.id} class="row">
              <span class="grow">
                <Name of={each} /> <span class="quiet small">{noteOn(each)}</span>
              </span>
              {mayChange && (
                <Button aria-label={`Change ${each.name}`} does={() => choose(each.id)}>
                  Change…
                </Button>
              )}
            </li>
          ))}
        </ul>
      </Fold>
      {entrant && <PlayerDialog t={t} entrant={entrant} onClose={() => choose(undefined)} />}
    </>
  );
}

type Props = { t: Live; entrant: Entrant; onClose: () => void };

function PlayerDialog({ t, entrant, onClose }: Props) {
  const [step, setStep] = useState<"remove" | "substitute" | "hand over">();
  const { id: user, name, level, withdrawn } = entrant;
  const fields = { tournament: t.id, user };
  if (step === "substitute") return <Substitution {...{ t, entrant, onClose }} />;
  if (step === "remove") {
    return (
      <ConfirmDialog
        title={`Remove ${name}?`}
        verb="Remove them"
        does={() => send("tournament.remove", fields)}
        onClose={onClose}
      >
        A bot takes any seat that they have. They cannot enter again unless you let them back in.
      </ConfirmDialog>
    );
  }
  if (step === "hand over") {
    return (
      <ConfirmDialog
        title={`Hand over to ${name}?`}
        verb="Make them the director"
        does={() => send("tournament.hand_over", fields)}
        onClose={onClose}
      >
        You will no longer direct this club night, and only they can hand it back.
      </ConfirmDialog>
    );
  }
  const choices = [
    actionIn(t, "tournament.substitute") && placedIn(t).has(user) && (
      <Button key="substitute" does={() => setStep("substitute")}>
        Substitute…
      </Button>
    ),
    actionIn(t, "tournament.add") && withdrawn && (
      <Button key="add" does={() => send("tournament.add", fields).then(onClose)}>
        Let back in
      </Button>
    ),
    actionIn(t, "tournament.remove") && !level && (
      <Button key="remove" does={() => setStep("remove")}>
        Remove…
      </Button>
    ),
    actionIn(t, "tournament.hand_over") && !level && user !== me.value?.id && (
      <Button key="hand over" does={() => setStep("hand over")}>
        Make director…
      </Button>
    ),
  ].filter(Boolean);
  return (
    <Dialog title={name} onClose={onClose}>
      {choices.length ? choices : <p>There is nothing to change just now.</p>}
    </Dialog>
  );
}

const [BOT, BY_USERNAME] = ["a bot", "by username"];

function Substitution({ t, entrant, onClose }: Props) {
  const choices = [
    ...newcomersIn(t).map(({ id, name }) => ({ value: id, label: name, description: "" })),
    { value: BOT, label: "A bot", description: "" },
    { value: BY_USERNAME, label: "A regular, by username", description: "" },
  ];
  const [chosen, choose] = useState(choices[0]?.value ?? BOT);
  const substitute = (typed: Typed) => {
    const by = chosen === BOT ? undefined : chosen === BY_USERNAME ? typed("user").trim() : chosen;
    return send("tournament.substitute", { tournament: t.id, user: entrant.id, by }).then(onClose);
  };
  return (
    <Dialog title={`A substitute for ${entrant.name}`} onClose={onClose}>
      <Form verb="Substitute now" danger does={substitute}>
        <Select
          option={{ name: "by", title: "Who takes over", choices }}
          value={chosen}
          onChange={(value) => choose(`${value}`)}
        />
        {chosen === BY_USERNAME && (
          <Field label="Their username" name="user" required autocapitalize="none" />
        )}
        <p class="quiet small">
          They take over the seat and the score. A latecomer is listed here once they have entered.
        </p>
      </Form>
    </Dialog>
  );
}
