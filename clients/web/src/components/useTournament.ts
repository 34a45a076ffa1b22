import { useEffect } from "preact/hooks";
import { hold, watchedTournament } from "../net/tournaments";

export function useTournament(id: string | undefined) {
  useEffect(() => (id ? hold(id) : undefined), [id]);
  return watchedTournament(id);
}
