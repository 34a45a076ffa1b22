import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { me } from "../net/identity";
import { t } from "../words";
import { Button } from "./controls";
import { type Fetched, useTitle } from "./hooks";
import { Link } from "./Link";

type Props = { title: string; narrow?: boolean; children: ComponentChildren };

export function Page({ title, narrow, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // A screen reader learns of a new page only if the focus moves.
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <nav class="top-bar row" aria-label={t("lobby.site")}>
        <Link class="brand" href="/" aria-label={t("lobby.home")}>
          500
        </Link>
        <Link href="/rules">{t("common.rules")}</Link>
        <Link href="/leaders">{t("lobby.leaders")}</Link>
        <Link href="/me">{me.value?.username ? t("account.title") : t("account.sign_in")}</Link>
      </nav>
      <main class={`page stack${narrow ? " narrow" : ""}`} tabIndex={-1} ref={main}>
        {children}
      </main>
    </>
  );
}

export function Pending({ of: { error, retry } }: { of: Fetched<unknown> }) {
  if (!error) return <p class="quiet">{t("common.loading")}</p>;
  return (
    <div class="row wrap">
      <p role="alert">{error}</p>
      {retry && <Button does={retry}>{t("common.try_again")}</Button>}
    </div>
  );
}
