/** What the screens about groups have in common. */

import type { ComponentChildren } from "preact";
import { largePrint } from "../../browser/preferences";
import { Portrait } from "../../components/Face";
import { useGroups } from "../../components/groups";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Group, GroupMember } from "../../wire";
import { t } from "../../words";
import "../../components/cloth.css";
import "./group.css";

type Props = { title: string; narrow?: boolean; children: ComponentChildren };

export function GroupFrame({ children, ...page }: Props) {
  return (
    <Page {...page}>
      <div class={largePrint.value ? "group-page stack large" : "group-page stack"}>{children}</div>
    </Page>
  );
}

/** A card table with a name on it. */
export function Cloth({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div class="group-cloth">
      <h1>
        <bdi>{name}</bdi>
      </h1>
      {children}
    </div>
  );
}

/** Where two names would give one face, the same member keeps it whatever order they are shown in. */
export function MemberFace({ group, member }: { group: Group; member: GroupMember }) {
  const before = group.members.filter(({ id }) => id < member.id).sort((a, b) => (a.id < b.id ? -1 : 1));
  return <Portrait name={member.name} bot={member.bot} after={before.map(({ name }) => name)} />;
}

export function YourGroups() {
  const groups = useGroups();
  if (!groups?.length) return null;
  return (
    <nav class="stack" aria-label={t("group.yours", { count: groups.length })}>
      {groups.map(({ id, name }) => (
        <Link key={id} class="return button" href={`/f/${id}`}>
          <span class="grow">
            <b class="clipped">{name}</b> <small>{t("group.yours", { count: 1 })}</small>
          </span>
          <Icon name="forward" />
        </Link>
      ))}
    </nav>
  );
}
