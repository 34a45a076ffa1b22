import { useState } from "preact/hooks";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { filledIn, NameInput, RoundTable } from "../../components/NameFields";
import { byName, hereFirst, memberOf } from "../../logic/groups";
import { shownName } from "../../logic/names";
import { sidesFor } from "../../logic/pads";
import { playersIn, withPlayers } from "../../logic/settings";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import type { Group, PadPlayer, Rules } from "../../wire";
import { t } from "../../words";

const VISITOR: PadPlayer = { user: null, name: "" };

/** Starts a score pad whose games count for the members who are chosen for its seats. */
export function NewPadDialog({ group, onClose }: { group: Group; onClose: () => void }) {
  const catalogue = useCatalogue().data;
  const [rules, setRules] = useState<Partial<Rules>>(group.settings.rules);
  const playerFor = (user?: string): PadPlayer => {
    const member = memberOf(group, user);
    return member ? { user: member.id, name: shownName(member.name) } : VISITOR;
  };
  /** Those who have been chosen, and for any more seats the likeliest of the rest. */
  const filled = (chosen: PadPlayer[], length: number) => {
    const rest = hereFirst(group, me.value?.id).filter(({ id }) => !chosen.some(({ user }) => user === id));
    return Array.from({ length }, (_, seat) => chosen[seat] ?? playerFor(rest[seat - chosen.length]?.id));
  };
  const [players, setPlayers] = useState(() => filled([], playersIn(rules)));
  const resize = (count: number) => {
    if (catalogue) setRules(withPlayers(catalogue, group.settings.rules, count));
    setPlayers(filled(players, count));
  };
  const names = players.map(({ name }) => name);
  /** A member who has another seat changes places with whoever has this one. */
  const put = (seat: number, player: PadPlayer) =>
    setPlayers(
      players.map((old, each) => {
        if (each === seat) return player;
        return player.user && old.user === player.user ? (players[seat] ?? VISITOR) : old;
      }),
    );
  const start = async () => {
    const named = filledIn(names).map((name, seat) => ({ user: players[seat]?.user ?? null, name }));
    const { pad } = await send("group.pad", { group: group.id, players: named, key: randomHex() });
    go(`/p/${pad}`);
  };
  const field = (seat: number) => {
    const { user, name } = players[seat] ?? VISITOR;
    return (
      <>
        <select value={user ?? ""} onChange={(event) => put(seat, playerFor(event.currentTarget.value))}>
          {byName(group.members).map((member) => (
            <option key={member.id} value={member.id}>
              {shownName(member.name)}
            </option>
          ))}
          <option value="">{t("group.visitor")}</option>
        </select>
        {!user && (
          <NameInput
            label={t("pad.name")}
            name={name}
            onChange={(typed) => put(seat, { user, name: typed })}
          />
        )}
      </>
    );
  };
  return (
    <Dialog title={t("lobby.score_pad")} onClose={onClose}>
      <Form verb={t("pad.start")} does={start}>
        {catalogue ? <HowMany {...{ catalogue, rules }} onChange={resize} /> : <div class="how-many" />}
        <RoundTable
          {...{ names, field }}
          sides={sidesFor(players.length, Number(rules.teams))}
          legend={t("group.pad_about")}
        />
      </Form>
    </Dialog>
  );
}
