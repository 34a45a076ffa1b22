import { useEffect, useState } from "preact/hooks";
import { muted, toggleMute } from "../../browser/preferences";
import { RemoveDialog } from "../../components/RemoveDialog";
import { findAction } from "../../logic/actions";
import { attendees } from "../../logic/menu";
import { me } from "../../net/identity";
import { perform, send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import type { Named } from "../../wire";

/** The others at a table, to mute, and for its host to remove or let back. */
export function People({ watched }: { watched: WatchedTable }) {
  const [chosen, choose] = useState<string>();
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
    return <p class="quiet">Nobody else {spectators ? "is here" : "has sat down or spoken"}.</p>;
  return (
    <>
      <ul class="stack people">
        {people.map(({ id, name, role, remove, readmit }) => (
          <li key={id} class="row">
            <span class="grow">
              <bdi>{name}</bdi> <span class="note">{role}</span>
            </span>
            <Button
              aria-label={`Mute ${name}`}
              aria-pressed={muted.value.includes(id)}
              does={() => toggleMute(id)}
            >
              {muted.value.includes(id) ? "Muted" : "Mute"}
            </Button>
            {remove && (
              <Button aria-label={`Remove ${name}`} does={() => choose(id)}>
                Remove…
              </Button>
            )}
            {readmit && (
              <Button aria-label={`Let back in ${name}`} does={() => perform(readmit)}>
                Let back in
              </Button>
            )}
          </li>
        ))}
      </ul>
      {removing?.remove && (
        <RemoveDialog
          action={removing.remove}
          name={removing.name}
          mayBan={scene?.view.host === me.value?.id}
          send={perform}
          onClose={() => choose(undefined)}
        />
      )}
    </>
  );
}
