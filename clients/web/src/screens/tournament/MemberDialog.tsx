/** What a hall's director can do about one person, other than tick them. */

import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { randomHex } from "../../browser/random";
import { Select } from "../../components/Select";
import { isHere, type Listed, LONGEST_NAME } from "../../logic/members";
import { actionIn, type Live, type Verb } from "../../logic/tournament";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../words";
import { Confirm } from "./Confirm";
import { fieldLabel, type Typed } from "./fields";
import { Substitution } from "./Players";

type Props = { night: Live; person: Listed; roll: Listed[]; onClose: () => void };

export function MemberDialog({ night, person, roll, onClose }: Props) {
  const [step, setStep] = useState<Verb>();
  const { id: user, name, member, entrant, offered_to } = person;
  const fields = { tournament: night.id, user };
  if (step === "substitute" && entrant) return <Substitution {...{ night, entrant, onClose }} />;
  if (step === "hand_over") {
    const does = () => send("tournament.hand_over", fields);
    return <Confirm command={step} what={name} {...{ night, does, onClose }} />;
  }
  const applies: Partial<Record<Verb, unknown>> = {
    rename: member,
    add_names: night.settings.pairs && !entrant?.placed,
    offer_link: member,
    substitute: entrant?.placed,
    hand_over: !member && user !== me.value?.id,
    drop_member: !isHere(person) && !entrant?.placed,
  };
  const choices = (Object.keys(applies) as Verb[]).filter((verb) => applies[verb] && actionIn(night, verb));
  const label = (command: Verb) =>
    command === "substitute" || command === "hand_over"
      ? t("director.for_player", { command })
      : t("night.more", {
          label:
            command === "add_names" ? t("members.choose_partner") : (actionIn(night, command)?.label ?? ""),
        });
  const form = (does: (typed: Typed) => Promise<unknown>) => ({
    verb: t("members.verb", { command: step ?? "" }),
    does: (typed: Typed) => does(typed).then(onClose),
  });
  const offer = async (typed: Typed) => {
    const to = typed("user").trim();
    await send("tournament.offer_link", { ...fields, to });
    tell(t("members.offered", { username: to }));
  };
  return (
    <Dialog key={step} title={name} onClose={onClose}>
      {step === "rename" && (
        <Form {...form((typed) => send("tournament.rename", { ...fields, name: typed("name") }))}>
          <Field
            label={t("members.name")}
            name="name"
            required
            maxLength={LONGEST_NAME}
            defaultValue={name}
            data-first
          />
          <p class="quiet small">{actionIn(night, step)?.note}</p>
        </Form>
      )}
      {step === "add_names" && <PairUp {...{ night, person, roll, onClose }} />}
      {step === "offer_link" && (
        <Form {...form(offer)}>
          <Field label={fieldLabel("user")} name="user" required autocapitalize="none" data-first />
          <p class="quiet small">{actionIn(night, step)?.note}</p>
        </Form>
      )}
      {step === "drop_member" && (
        <Form
          danger
          {...form((typed) => send("tournament.drop_member", { ...fields, erase: Boolean(typed("erase")) }))}
        >
          <p>{t("members.about_dropping")}</p>
          {member && (
            <label class="switch">
              <input type="checkbox" name="erase" />
              {t("members.erase")}
            </label>
          )}
        </Form>
      )}
      {!step && (
        <>
          <p class="quiet">{t("members.nights", { count: person.nights })}</p>
          {choices.map((command) => (
            <Button key={command} does={() => setStep(command)}>
              {label(command)}
            </Button>
          ))}
          {offered_to && (
            <>
              <p>{t("members.offered", { username: offered_to })}</p>
              <Button does={() => send("tournament.offer_link", fields).then(onClose)}>
                {t("members.take_back")}
              </Button>
            </>
          )}
        </>
      )}
    </Dialog>
  );
}

function PairUp({ night, person, roll, onClose }: Props) {
  const choices = roll
    .filter(({ id, entrant }) => id !== person.id && !entrant?.placed)
    .map(({ id, name }) => ({ value: id, label: name, description: "" }));
  const usual = choices.find(({ value }) => value === (person.entrant?.partner ?? person.partner));
  const [partner, choose] = useState((usual ?? choices[0])?.value);
  if (!partner) return <p>{t("members.no_partners")}</p>;
  const pair = () =>
    send("tournament.add_names", { tournament: night.id, names: [[person.id, partner]], key: randomHex() });
  return (
    <Form verb={t("members.verb", { command: "add_names" })} does={() => pair().then(onClose)}>
      <Select
        option={{ name: "partner", title: t("common.partner"), choices }}
        value={partner}
        onChange={(value) => choose(`${value}`)}
      />
    </Form>
  );
}
