import type { ComponentChildren } from "preact";
import { path } from "../../browser/router";
import type { Live } from "../../logic/tournament";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { t } from "../../words";

/** What a night has to print just now, by the end of its address. */
export const papersOf = ({ status, settings }: Live) => [
  ...(status === "playing" ? ["draw"] : []),
  ...(status === "playing" && settings.cards === "real" ? ["slips"] : []),
  "sheet",
];

/** A page to print, under buttons that are not printed. */
export function Paper({ night, children }: { night: Live; children: ComponentChildren }) {
  useTitle(night.name);
  const others = papersOf(night).filter((paper) => !path.value.endsWith(paper));
  return (
    <main class="printout">
      <div class="row wrap unprinted">
        <Link class="button" href={`/n/${night.id}`}>
          {t("common.back")}
        </Link>
        <Button class="main" does={() => print()}>
          {t("night.print")}
        </Button>
        {others.map((paper) => (
          <Link key={paper} class="button" href={`/n/${night.id}/${paper}`}>
            {t("draw.paper", { paper })}
          </Link>
        ))}
      </div>
      {children}
    </main>
  );
}
