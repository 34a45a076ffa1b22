import { useState } from "preact/hooks";
import type { Unfinished } from "../../logic/lobby";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { Row } from "../../wire";
import { t } from "../../words";

/** A lone game offers Leave if the screen `hasRoom` for one more control. */
type Props = { games: Unfinished[]; hasRoom: boolean; leave: (table: string) => Promise<void> };

function moreOf(folded: Unfinished[]): string {
  const groups = folded.filter(({ isGroup }) => isGroup).length;
  const turns = folded.filter(({ yourTurn }) => yourTurn).length;
  const count = folded.length - groups;
  if (turns) return t("slow.more_games", { count, turns });
  return groups ? t("group.folded", { groups, count }) : t("lobby.more_games", { count });
}

/** The game that waits most, with the rest folded under it. That is two controls, however many there are. */
export function YourGames({ games, hasRoom, leave }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [leaving, setLeaving] = useState<Row>();
  // A group and one other thing need no fold.
  const shown = games.length === 2 && games.some(({ isGroup }) => isGroup) ? 2 : 1;
  const folded = games.slice(shown);
  return (
    <section class="your-games" aria-label={t("lobby.your_games")}>
      <ul>
        {games
          .slice(0, isOpen ? undefined : shown)
          .map(({ address, call, name, facts, leavable, yourTurn, isGroup }) => (
            <li key={address}>
              <Link class={yourTurn ? "return yours button" : "return button"} href={address}>
                <span class="grow">
                  <b class={isGroup ? "clipped" : undefined}>{call}</b> <span class="clipped">{name}</span>{" "}
                  <small class="clipped">{facts}</small>
                </span>
                <Icon name="forward" />
              </Link>
              {leavable && (games.length > 1 ? isOpen : hasRoom) && (
                <Button class="flat" does={() => setLeaving(leavable)}>
                  {t("lobby.leave_this")}
                </Button>
              )}
            </li>
          ))}
      </ul>
      {folded.length > 0 && (
        <Button class="flat" aria-expanded={isOpen} does={() => setOpen(!isOpen)}>
          {isOpen ? t("lobby.show_fewer") : moreOf(folded)}
        </Button>
      )}
      {leaving && (
        <ConfirmDialog
          title={t("lobby.leave_question", leaving)}
          verb={t("lobby.leave_table")}
          does={() => leave(leaving.table)}
          onClose={() => setLeaving(undefined)}
        >
          {t("lobby.leaving_caution", {
            started: leaving.status === "playing",
            rated: Boolean(leaving.rated),
          })}
        </ConfirmDialog>
      )}
    </section>
  );
}
