import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { path } from "../browser/router";
import { me } from "../net/identity";
import { t } from "../words";
import { Button } from "./controls";
import { type Fetched, useTitle } from "./hooks";
import { Icon } from "./Icon";
import { Link } from "./Link";

/** A `heading` takes the place of the top bar's first links. */
type Props = {
  title: string;
  isWaiting?: boolean;
  narrow?: boolean;
  heading?: ComponentChildren;
  children: ComponentChildren;
};

export function Page({ title, isWaiting, narrow, heading, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useTitle(title, isWaiting);
  // A screen reader learns of a new page only if the focus moves.
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="top-bar row">
        {heading ?? (
          <>
            <Link class="to-lobby" href="/">
              <Icon name="home" />
              {t("common.lobby")}
            </Link>
            <Link href="/me">{me.value?.username ? t("account.title") : t("account.sign_in")}</Link>
          </>
        )}
        <Link class="button" href="/more" aria-current={path.value === "/more" ? "page" : undefined}>
          <Icon name="menu" />
          {t("lobby.more")}
        </Link>
      </header>
      <main class={`page stack${narrow ? " narrow" : ""}`} tabIndex={-1} ref={main}>
        {children}
      </main>
    </>
  );
}

export function Pending({ of: { error, retry } }: { of: Fetched<unknown> }) {
  if (!error) return <p class="quiet">{t("common.loading")}</p>;
  return (
    <div class="failed row wrap">
      <p role="alert">{error}</p>
      {retry && <Button does={retry}>{t("common.try_again")}</Button>}
    </div>
  );
}
