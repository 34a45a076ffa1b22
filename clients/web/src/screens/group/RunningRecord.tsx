/** The games won by each member of a group, and by each partnership. */

import { useState } from "preact/hooks";
import { Cup } from "../../components/Celebration";
import { memberOf } from "../../logic/groups";
import { shownName } from "../../logic/names";
import { Button } from "../../ui/controls";
import type { Group, GroupMember } from "../../wire";
import { listed, rich, t } from "../../words";
import { MemberFace } from "./Frame";

const AT_FIRST = 6;

type Line = { who: GroupMember[]; games: number; won: number };

export function RunningRecord({ group }: { group: Group }) {
  const people = group.members.map((member) => ({ ...member, who: [member] }));
  const pairs = group.partnerships.map((pair) => ({
    ...pair,
    who: pair.users.flatMap((user) => memberOf(group, user) ?? []),
  }));
  return (
    <section class="panel stack">
      <div class="record-heading row">
        <Cup />
        <div class="grow">
          <h2>{t("group.record")}</h2>
          <p class="quiet">{t("group.games_so_far", { count: group.games })}</p>
        </div>
      </div>
      {group.games > 0 && <Wins group={group} title={t("common.player")} lines={people} />}
      {pairs.length > 0 && <Wins group={group} title={t("group.partnership")} lines={pairs} />}
    </section>
  );
}

/** The lines come with the most wins first. */
function Wins({ group, title, lines }: { group: Group; title: string; lines: Line[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const most = lines[0]?.won || 1;
  return (
    <>
      <table class="wins">
        <thead>
          <tr>
            <th scope="col">{title}</th>
            <th scope="col" class="figure">
              {t("group.won")}
            </th>
          </tr>
        </thead>
        <tbody>
          {lines.slice(0, showsAll ? undefined : AT_FIRST).map(({ who, games, won }) => (
            <tr key={who.map(({ id }) => id).join()} class={won === most ? "best" : undefined}>
              <th scope="row">
                <div class="row">
                  <span class="faces">
                    {who.map((member) => (
                      <MemberFace key={member.id} {...{ group, member }} />
                    ))}
                  </span>
                  <span class="grow" style={{ "--share": won / most }}>
                    {listed(who.map(({ name }) => shownName(name)))}
                  </span>
                </div>
              </th>
              <td class="figure quiet">{rich("group.won_of", { won: <b class="total">{won}</b>, games })}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && lines.length > AT_FIRST && (
        <Button does={() => setShowsAll(true)}>{t("lobby.show_all", { count: lines.length })}</Button>
      )}
    </>
  );
}
