/** The director's commands for the whole room. Those for one table or one player are beside it. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { Invite } from "../../components/Invite";
import { actionIn, type Live, type Verb } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { Link } from "../../ui/Link";
import { t } from "../../words";
import { Confirm } from "./Confirm";
import {
  changeableFrom,
  FurtherFields,
  fieldLabel,
  MinutesField,
  NameField,
  NumberField,
  RoundsField,
  type Typed,
} from "./fields";
import { NewNight } from "./NewNight";
import { Numbers } from "./Numbers";
import { papersOf } from "./Paper";
import { VoidRound } from "./Rounds";

/** A command that asks for something first. */
type Asking = { fields: ComponentChildren; does: (typed: Typed) => Promise<unknown> };

const OFTEN: Verb[] = ["announce", "add_time"];
const SELDOM: Verb[] = ["configure", "add", "hand_over"];
const SELDOM_IN_A_HALL: Verb[] = ["configure", "end_table", "hand_over"];

function askingsIn(night: Live): Partial<Record<string, Asking>> {
  const tournament = night.id;
  const username = <Field label={fieldLabel("user")} name="user" required autocapitalize="none" data-first />;
  return {
    announce: {
      fields: <Field label={fieldLabel("text")} name="text" required maxLength={500} data-first />,
      does: (typed) => send("tournament.announce", { tournament, text: typed("text"), key: randomHex() }),
    },
    add_time: {
      fields: <NumberField label={fieldLabel("added")} name="minutes" value={5} min={1} max={60} />,
      does: (typed) =>
        send("tournament.add_time", { tournament, minutes: Number(typed("minutes")), key: randomHex() }),
    },
    configure: {
      fields: (
        <>
          <NameField name={night.settings.name} />
          <div class="numbers">
            <RoundsField rounds={night.rounds} least={Math.max(1, night.round)} />
            <MinutesField {...night.settings} />
          </div>
          <FurtherFields {...night.settings} />
        </>
      ),
      does: (typed) => send("tournament.configure", { tournament, ...changeableFrom(typed) }),
    },
    add: {
      fields: username,
      does: async (typed) => {
        const name = typed("user").trim();
        const { invited } = await send("tournament.add", { tournament, user: name });
        if (invited) tell(t("director.was_invited", { name }));
      },
    },
    end_table: {
      fields: (
        <label class="field">
          <span>{fieldLabel("table")}</span>
          <select name="table" data-first>
            {night.tables
              .filter(({ over }) => !over)
              .map(({ table, number }) => (
                <option key={table} value={table}>
                  {t("night.table", { table: number })}
                </option>
              ))}
          </select>
        </label>
      ),
      does: (typed) => send("tournament.end_table", { tournament, table: typed("table") }),
    },
    hand_over: {
      fields: (
        <>
          {username}
          <p class="quiet small">{t("director.hand_over_by_username")}</p>
        </>
      ),
      does: (typed) => send("tournament.hand_over", { tournament, user: typed("user").trim() }),
    },
  };
}

export const repeat = async (tournament: string) =>
  go(`/n/${(await send("tournament.repeat", { tournament })).tournament}`);

export function Director({ night }: { night: Live }) {
  const [open, setOpen] = useState<Verb | "further">();
  const close = () => setOpen(undefined);
  const tournament = night.id;
  const round = actionIn(night, "start_round")?.round;
  const button = (verb: Verb, kind: string | undefined, does: () => unknown) => {
    const action = actionIn(night, verb);
    return (
      action && (
        <Button class={kind} does={does}>
          {action.label}
        </Button>
      )
    );
  };
  const opener = (verb: Verb) => {
    const action = actionIn(night, verb);
    return (
      action && (
        <Button key={verb} class={verb === "finish" ? "danger" : undefined} does={() => setOpen(verb)}>
          {t("night.more", { label: action.label })}
        </Button>
      )
    );
  };
  const isReal = night.settings.cards === "real";
  return (
    <section class="director panel stack">
      <h2 id="director" tabIndex={-1}>
        {t(isReal ? "members.director_heading" : "director.heading", { status: night.status })}
      </h2>
      {night.status === "entering" && !isReal && <Invite path={`/n/${night.id}`} />}
      {(night.status === "entering" || night.status === "between") && <Numbers night={night} />}
      {button("resume", "main big", () => send("tournament.resume", { tournament })) ??
        (night.status !== "over" && night.round < night.rounds && (
          // It stays while a round is played, so that a second tap cannot land on another command.
          <Button
            class="main big"
            disabled={!round}
            does={() => round && send("tournament.start_round", { tournament, round })}
          >
            {t("director.start_round", { round: night.round + 1 })}
          </Button>
        ))}
      {!night.next && button("repeat", "main big", () => repeat(tournament))}
      {button("add_table", undefined, () =>
        send("tournament.add_table", { tournament, round: night.round, key: randomHex() }),
      )}
      {actionIn(night, "add_table") && <p class="quiet small">{actionIn(night, "add_table")?.note}</p>}
      <div class="menu">
        {isReal &&
          night.round > 0 &&
          papersOf(night).map((paper) => (
            <Link key={paper} class="button" href={`/n/${night.id}/${paper}`}>
              {t("draw.print", { paper })}
            </Link>
          ))}
        {isReal && night.round > 0 && actionIn(night, "add_names") && (
          <Button does={() => document.getElementById("members")?.focus()}>
            {t("members.comings_and_goings")}
          </Button>
        )}
        {button("pause", undefined, () => send("tournament.pause", { tournament }))}
        {OFTEN.map(opener)}
        <Link class="button" href={`/n/${night.id}/board`} target="_blank" rel="noreferrer">
          {t("night.projector")}
        </Link>
        {night.status === "playing" && <VoidRound night={night} round={night.round} />}
      </div>
      <Fold title={t("director.more")}>
        <div class="menu">
          {(isReal ? SELDOM_IN_A_HALL : SELDOM).map(opener)}
          <Button does={() => setOpen("further")}>{t("night.more", { label: t("director.another") })}</Button>
          {opener("finish")}
        </div>
      </Fold>
      {open === "further" ? (
        <Dialog title={t("director.another")} onClose={close}>
          <p class="quiet small">{t("director.another_note")}</p>
          <NewNight after={night} />
        </Dialog>
      ) : open === "finish" ? (
        <Confirm
          night={night}
          command={open}
          does={() => send("tournament.finish", { tournament })}
          onClose={close}
        />
      ) : (
        open && <AskingDialog night={night} command={open} onClose={close} />
      )}
    </section>
  );
}

function AskingDialog({ night, command, onClose }: { night: Live; command: Verb; onClose: () => void }) {
  const [action, asking] = [actionIn(night, command), askingsIn(night)[command]];
  if (!action || !asking) return null;
  const note = action.note ?? action.caution;
  return (
    <Dialog title={action.label} onClose={onClose}>
      <Form
        verb={t("director.verb", { command })}
        danger={!!action.caution}
        does={(typed) => asking.does(typed).then(onClose)}
      >
        {asking.fields}
        {note && <p class="quiet small">{note}</p>}
      </Form>
    </Dialog>
  );
}
