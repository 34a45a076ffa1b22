import { useEffect, useState } from "preact/hooks";
import { muted, toggleMute } from "../../browser/preferences";
import { RemoveDialog } from "../../components/RemoveDialog";
import { findAction } from "../../logic/actions";
import { attendees } from "../../logic/menu";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import type { Named } from "../../wire";
import { t } from "../../words";
import { ActionButton } from "./ActionButton";
import { ReportDialog, type Reported } from "./ReportDialog";

/** The others at a table, to mute or report, and for its host to remove or let back. */
export function People({ watched }: { watched: WatchedTable }) {
  const [chosen, choose] = useState<string>();
  const [reported, report] = useState<Reported>();
  const scene = watched.scene.value;
  const [spectators, setSpectators] = useState<Named[]>();
  const table = scene && findAction(scene, "table.remove")?.table;
  // Spectators come and go unannounced, so the list is fetched on opening, and after each removal.
  useEffect(() => {
    if (!table || chosen) return;
    send("table.spectators", { table }).then(
      (answer) => setSpectators(answer.spectators),
      () => setSpectators(undefined),
    );
  }, [table, chosen]);
  const people = scene ? attendees(scene, watched.chat.value, me.value?.id, spectators) : [];
  const removing = people.find(({ id }) => id === chosen);
  if (!people.length)
    return <p class="quiet">{t(spectators ? "table.nobody_else" : "table.nobody_known")}</p>;
  return (
    <>
      <ul class="stack people">
        {people.map(({ id, name, role, remove, readmit }) => (
          <li key={id} class="row wrap">
            <span class="grow">
              <bdi>{name}</bdi> <span class="note">{t("table.role", { role })}</span>
            </span>
            <div class="row wrap">
              <Button
                aria-label={t("table.mute_name", { name })}
                aria-pressed={muted.value.includes(id)}
                does={() => toggleMute(id)}
              >
                {t("table.mute", { muted: muted.value.includes(id) })}
              </Button>
              <Button aria-label={t("report.name", { name })} does={() => report({ user: id, name })}>
                {t("report.ask")}
              </Button>
              {remove && (
                <Button aria-label={t("action.remove", { name })} does={() => choose(id)}>
                  {t("table.remove_ask")}
                </Button>
              )}
              {readmit && <ActionButton action={readmit} />}
            </div>
          </li>
        ))}
      </ul>
      {reported && <ReportDialog table={watched.table} of={reported} onClose={() => report(undefined)} />}
      {removing?.remove && (
        <RemoveDialog
          action={removing.remove}
          name={removing.name}
          mayBan={scene?.view.host === me.value?.id}
          onClose={() => choose(undefined)}
        />
      )}
    </>
  );
}
