/** A hall's list, for its director: a tick brings someone in, before the start or late, and taking it off lets them go. */

import { useEffect, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { randomHex } from "../../browser/random";
import { isHere, type Listed, rollOf, withPartners } from "../../logic/members";
import { peopleIn } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { connection, send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Name } from "../../ui/Name";
import type { Member } from "../../wire";
import { t } from "../../words";
import { AddNames } from "./AddNames";
import { MemberDialog } from "./MemberDialog";

export function Members({ night }: { night: Live }) {
  const tournament = night.id;
  const [members, setMembers] = useState<Member[]>([]);
  const [chosen, choose] = useState<string>();
  const refresh = () =>
    attempt(send("tournament.members", { tournament }).then((answer) => setMembers(answer.members)));
  useEffect(() => connection.onEachConnection(refresh), [night.entrants.length]);
  const roll = rollOf(night, members);
  const { isTicked, tick } = useTicks(night, roll);
  const mayAdd = actionIn(night, "add_names") !== undefined;
  const lastTime = roll.filter((each) => each.came_last && !isTicked(each));
  const person = roll.find(({ id }) => id === chosen);
  return (
    <section class="members panel stack">
      <h2 id="members" tabIndex={-1}>
        {t("members.heading", { count: peopleIn(night).length, over: night.status === "over" })}
      </h2>
      {mayAdd && <AddNames night={night} onAdded={refresh} />}
      {mayAdd && roll.length > 0 && (
        <p class="quiet small">{t("members.how_to_tick", { started: night.round > 0 })}</p>
      )}
      {night.status === "entering" && lastTime.length > 0 && (
        <Button does={() => tick(lastTime, true)}>
          {t("members.as_last_time", { count: lastTime.length })}
        </Button>
      )}
      <ul class="ticks">
        {roll.map((each) => (
          <li key={each.id} class="row">
            <label class="switch grow">
              <input
                type="checkbox"
                checked={isTicked(each)}
                disabled={!mayAdd}
                onChange={() => tick([each], !isTicked(each))}
              />
              <span>
                <Name of={each} />
                {isHere(each) && each.entrant?.note && <small class="quiet">{each.entrant.note}</small>}
              </span>
            </label>
            <Button
              class="flat"
              aria-label={t("director.change_named", { name: each.name })}
              does={() => choose(each.id)}
            >
              …
            </Button>
          </li>
        ))}
      </ul>
      {person && (
        <MemberDialog
          {...{ night, person, roll }}
          onClose={() => {
            choose(undefined);
            void refresh();
          }}
        />
      )}
    </section>
  );
}

/** A tick shows at once, although the night's next message may be a second away. */
function useTicks(night: Live, roll: Listed[]) {
  const tournament = night.id;
  const [wanted, setWanted] = useState<Record<string, boolean | undefined>>({});
  const note = (people: Listed[], value?: boolean) =>
    setWanted((now) => ({ ...now, ...Object.fromEntries(people.map(({ id }) => [id, value])) }));
  useEffect(() => note(roll.filter((each) => wanted[each.id] === isHere(each))), [night.entrants]);
  const isTicked = (person: Listed) => wanted[person.id] ?? isHere(person);
  const tick = async (people: Listed[], value: boolean) => {
    note(people, value);
    const ids = people.map(({ id }) => id);
    const sent = value
      ? send("tournament.add_names", {
          tournament,
          names: night.settings.pairs ? withPartners(people, roll.filter(isTicked)) : ids,
          key: randomHex(),
        })
      : Promise.all(ids.map((user) => send("tournament.remove", { tournament, user })));
    if (!(await attempt<unknown>(sent))) note(people);
  };
  return { isTicked, tick };
}
