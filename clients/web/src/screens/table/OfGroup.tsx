import { Gather } from "../../components/Gather";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { GroupRow } from "../../wire";
import { t } from "../../words";

/** At a group's table the others need no link: they are told, and come by the group. */
export function OfGroup({ group }: { group: GroupRow }) {
  return (
    <section class="panel stack">
      <h2 class="clipped">{group.name}</h2>
      <div class="row wrap even">
        {group.members > 1 && <Gather group={group.id} />}
        <Link class="button" href={`/f/${group.id}`}>
          <Icon name="people" />
          {t("group.yours", { count: 1 })}
        </Link>
      </div>
    </section>
  );
}
