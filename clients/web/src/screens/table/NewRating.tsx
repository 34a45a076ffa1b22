import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import type { GameResult } from "../../wire";
import { t } from "../../words";

/** What a rated game that is over did to the user's rating. */
export function NewRating({ table }: { table: string }) {
  const { data } = useFetched<GameResult>(`/api/games/${table}/result`);
  const own = data?.ratings[me.value?.id ?? ""];
  if (data && !own) return null;
  // The line is there before its words, so that a screen reader tells them.
  return (
    <p role="status">
      {own && t("history.your_new_rating", { rating: `${own.rating}`, change: own.change })}
    </p>
  );
}
