import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import type { GameResult } from "../../wire";
import { t } from "../../words";

/** What a rated game that is over did to the user's rating. */
export function NewRating({ table }: { table: string }) {
  const own = useFetched<GameResult>(`/api/games/${table}/result`).data?.ratings[me.value?.id ?? ""];
  return (
    <p role="status">
      {own && t("history.your_new_rating", { rating: `${own.rating}`, change: own.change })}
    </p>
  );
}
