import { useFetched } from "../ui/hooks";
import type { Catalogue } from "../wire";

/** The presets, house rules, settings and bots that the server offers. */
export const useCatalogue = () => useFetched<Catalogue>("/api/rules");
