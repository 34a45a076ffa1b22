import { messageOf, obstacle } from "../browser/notices";
import { path } from "../browser/router";
import { wayPast } from "../logic/routes";
import { t } from "../words";
import { Link } from "./Link";
import { Notice } from "./Notice";

const dismiss = () => (obstacle.value = undefined);
path.subscribe(dismiss);

/** Why something failed, with a link to whatever may get the user past that. */
export function WithWayOn({ failure }: { failure: unknown }) {
  const way = wayPast(failure);
  return (
    <>
      {messageOf(failure)}{" "}
      {way && <Link href={way}>{t(way === "/me" ? "waiting.sign_in" : "about.reach_operator")}</Link>}
    </>
  );
}

export function ObstacleNotice() {
  if (!obstacle.value) return null;
  return (
    <Notice onDismiss={dismiss}>
      <WithWayOn failure={obstacle.value} />
    </Notice>
  );
}
