/** The director's commands for the whole room. Those for one table or one player are beside it. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { Invite } from "../../components/Invite";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import type { TournamentAction } from "../../wire";
import { Fold } from "./Fold";
import {
  changeableFrom,
  FurtherFields,
  MinutesField,
  NameField,
  NumberField,
  RoundsField,
  type Typed,
} from "./fields";
import { NewNight } from "./NewNight";

type Name = TournamentAction["command"];

/** A command that asks for something first. */
type Asking = {
  label: string;
  verb: string;
  fields: ComponentChildren;
  does: (typed: Typed) => Promise<unknown>;
  danger?: boolean;
};

const OFTEN: Name[] = ["tournament.announce", "tournament.add_time"];
const USERNAME = { name: "user", required: true, autocapitalize: "none", "data-first": true } as const;

function askingsIn(t: Live): [Name, Asking][] {
  const tournament = t.id;
  const all: Partial<Record<Name, Asking>> = {
    "tournament.announce": {
      label: "Announce",
      verb: "Tell everyone",
      fields: <Field label="Announcement" name="text" required maxLength={500} data-first />,
      does: (typed) => send("tournament.announce", { tournament, text: typed("text"), key: randomHex() }),
    },
    "tournament.add_time": {
      label: "Add time",
      verb: "Add to this round",
      fields: <NumberField label="Minutes" name="minutes" value={5} min={1} max={60} />,
      does: (typed) =>
        send("tournament.add_time", { tournament, minutes: Number(typed("minutes")), key: randomHex() }),
    },
    "tournament.configure": {
      label: "Settings",
      verb: "Save",
      fields: (
        <>
          <NameField name={t.name} />
          <div class="numbers">
            <RoundsField rounds={t.rounds} least={Math.max(1, t.round)} />
            <MinutesField {...t.settings} />
          </div>
          <p class="quiet small">
            Minutes apply from the next round.
            {t.status === "between" && ` Making it ${t.round} rounds finishes the club night.`}
          </p>
          <FurtherFields {...t.settings} />
        </>
      ),
      does: (typed) => send("tournament.configure", { tournament, ...changeableFrom(typed) }),
    },
    "tournament.add": {
      label: "Add a player",
      verb: "Add them",
      fields: (
        <>
          <Field label="Their username" {...USERNAME} />
          <p class="quiet small">
            Anyone new to this series is invited, and enters for themselves. Someone with no account opens the
            link, even after the start.
          </p>
        </>
      ),
      does: (typed) =>
        send("tournament.add", { tournament, user: typed("user").trim() }).then(({ invited }) => {
          if (invited)
            tell("They are new to this series, so they are invited. It shows on their first page.");
        }),
    },
    "tournament.hand_over": {
      label: "Hand over",
      verb: "Make them the director",
      danger: true,
      fields: (
        <>
          <Field label="The new director's username" {...USERNAME} />
          <p class="quiet small">
            They must have entered a night of this series. Or choose anyone under Players. Only they can hand
            it back.
          </p>
        </>
      ),
      does: (typed) => send("tournament.hand_over", { tournament, user: typed("user").trim() }),
    },
  };
  return (Object.entries(all) as [Name, Asking][]).filter(([name]) => actionIn(t, name));
}

export function Director({ t }: { t: Live }) {
  const [open, setOpen] = useState<Name | "further">();
  const close = () => setOpen(undefined);
  const tournament = t.id;
  const askings = askingsIn(t);
  const asking = askings.find(([name]) => name === open)?.[1];
  const round = actionIn(t, "tournament.start_round")?.round;
  const buttonsFor = (isWanted: (name: Name) => boolean) =>
    askings
      .filter(([name]) => isWanted(name))
      .map(([name, { label }]) => (
        <Button key={name} does={() => setOpen(name)}>
          {label}…
        </Button>
      ));
  const repeat = async () => go(`/n/${(await send("tournament.repeat", { tournament })).tournament}`);
  return (
    <section class="director panel stack">
      <h2>{t.status === "entering" ? "Share the link, then start" : "Director"}</h2>
      {t.status === "entering" && <Invite path={`/n/${t.id}`} />}
      {actionIn(t, "tournament.resume") ? (
        <Button class="main big" does={() => send("tournament.resume", { tournament })}>
          Resume
        </Button>
      ) : (
        t.status !== "over" &&
        t.round < t.rounds && (
          // It stays while a round is played, so that a second tap cannot land on another command.
          <Button
            class="main big"
            disabled={!round}
            does={() => round && send("tournament.start_round", { tournament, round })}
          >
            Start round {t.round + 1}
          </Button>
        )
      )}
      {actionIn(t, "tournament.repeat") && !t.next && (
        <Button class="main big" does={repeat}>
          Same again next week
        </Button>
      )}
      <div class="menu">
        {actionIn(t, "tournament.pause") && (
          <Button does={() => send("tournament.pause", { tournament })}>Pause</Button>
        )}
        {buttonsFor((name) => OFTEN.includes(name))}
        <Link class="button" href={`/n/${t.id}/board`} target="_blank" rel="noreferrer">
          Projector
        </Link>
      </div>
      <Fold title="Settings and more">
        <div class="menu">
          {buttonsFor((name) => !OFTEN.includes(name))}
          <Button does={() => setOpen("further")}>Another night…</Button>
          {actionIn(t, "tournament.finish") && (
            <Button class="danger" does={() => setOpen("tournament.finish")}>
              Finish…
            </Button>
          )}
        </div>
      </Fold>
      {asking && (
        <Dialog title={asking.label} onClose={close}>
          <Form verb={asking.verb} danger={asking.danger} does={(typed) => asking.does(typed).then(close)}>
            {asking.fields}
          </Form>
        </Dialog>
      )}
      {open === "further" && (
        <Dialog title="Another night of this series" onClose={close}>
          <p class="quiet small">It counts for the same ladder, and can have other settings.</p>
          <NewNight after={t} />
        </Dialog>
      )}
      {open === "tournament.finish" && (
        <ConfirmDialog
          title="Finish the club night?"
          verb="Finish now"
          does={() => send("tournament.finish", { tournament })}
          onClose={close}
        >
          {t.status === "playing" && "Every table stops at once, with the hands that it has scored. "}
          No more rounds can be played, and the standings are final.
        </ConfirmDialog>
      )}
    </section>
  );
}
