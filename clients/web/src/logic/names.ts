import { t } from "../words";

/** What the server stores for a visitor, who needs a token to watch the lobby, until they give a name. */
export const UNNAMED = "Guest";

export const shownName = (name: string) => (name === UNNAMED ? t("name.guest") : name);

/** The letters of a name that must fit on one line. */
export const longestWord = (name: string) => Math.max(...name.split(/[\s-]/).map((word) => word.length));
