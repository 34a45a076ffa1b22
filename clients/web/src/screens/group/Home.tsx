/** A group as its members see it. */

import { AskToNotify } from "../../components/AskToNotify";
import { CallLink } from "../../components/CallLink";
import { Gather } from "../../components/Gather";
import { Invite } from "../../components/Invite";
import { hereFirst, tableThatWaits, whoIsHere } from "../../logic/groups";
import { whoWaitsAt } from "../../logic/lobby";
import { shownName } from "../../logic/names";
import { me } from "../../net/identity";
import { sitWithGroup } from "../../net/newTables";
import { connection } from "../../net/socket";
import { Button } from "../../ui/controls";
import type { Group } from "../../wire";
import { t } from "../../words";
import { Cloth, GroupFrame, MemberFace } from "./Frame";
import { Games } from "./Games";
import { GroupSettings, Membership } from "./Managing";
import { RunningRecord } from "./RunningRecord";

const MOST_FACES = 8;

export function Home({ group }: { group: Group }) {
  const { id, name, members, call_link, you } = group;
  const isAlone = members.length === 1;
  const own = group.tables.find(({ row }) => row.table === you.table)?.row;
  const waiting = tableThatWaits(group);
  const link = (
    <section class="panel stack">
      <h2>{t(isAlone ? "group.send_link" : "group.link")}</h2>
      <Invite path={`/f/${id}`} about={t("group.link_about")} />
    </section>
  );
  return (
    <GroupFrame title={name}>
      <div class="group-top">
        <Cloth name={name}>
          <WhoIsHere group={group} />
        </Cloth>
        <div class="stack">
          {isAlone && link}
          <Button class="main leading" does={() => sitWithGroup({ group: id })}>
            {own
              ? t("lobby.return_to", { kind: own.status === "waiting" ? "table" : "game" })
              : t("lobby.sit_down")}
            {!own && waiting && <small> {whoWaitsAt(waiting)}</small>}
          </Button>
          {call_link && <CallLink link={call_link} />}
          {members.some(({ here }) => !here) && <Gather group={id} from={you.gather_at} />}
          {!isAlone && <AskToNotify why={t("group.why_notify")} />}
        </div>
      </div>
      <div class="columns">
        <div class="stack">
          <Games group={group} />
          <RunningRecord group={group} />
        </div>
        <div class="stack">
          {!isAlone && link}
          <GroupSettings group={group} />
          <Membership group={group} />
        </div>
      </div>
    </GroupFrame>
  );
}

/** The sentence says what the faces show. During a cut nobody is known to be here. */
function WhoIsHere({ group }: { group: Group }) {
  const [reader, isCut] = [me.value?.id, Boolean(connection.outage.value)];
  const members = hereFirst(group, reader);
  const shown = members.length > MOST_FACES ? members.slice(0, MOST_FACES - 1) : members;
  return (
    <>
      <ul class="company" aria-hidden="true">
        {shown.map((member) => (
          <li key={member.id} class={member.here && !isCut ? "here" : undefined}>
            <MemberFace {...{ group, member }} />
            <bdi>{shownName(member.name)}</bdi>
          </li>
        ))}
        {shown.length < members.length && (
          <li class="others">{t("form.signed", { value: members.length - shown.length })}</li>
        )}
      </ul>
      <p role="status">{isCut ? t("group.cut") : whoIsHere(group, reader)}</p>
    </>
  );
}
