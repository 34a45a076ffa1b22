/** The user's groups, and the way back to one from its table or score pad. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connection, send } from "../net/socket";
import { Link } from "../ui/Link";
import type { Commands, GroupRow } from "../wire";
import { t } from "../words";

/** With a table or a pad, only the group whose that is. They are unknown until the server answers. */
export function useGroups({ table, pad }: Commands["group.mine"] = {}): GroupRow[] | undefined {
  const [groups, setGroups] = useState<GroupRow[]>();
  useEffect(() => {
    const ask = () => send("group.mine", { table, pad }).then((answer) => setGroups(answer.groups));
    return connection.onEachConnection(() => ask().catch(() => undefined));
  }, [table, pad]);
  return groups;
}

/** The link to the group whose table or pad this is. */
export function ToGroup({ otherwise, ...from }: Commands["group.mine"] & { otherwise?: VNode }) {
  const [group] = useGroups(from) ?? [];
  if (!group) return otherwise ?? null;
  return (
    <Link class="button" href={`/f/${group.id}`}>
      {t("group.yours", { count: 1 })}
    </Link>
  );
}
