import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { t } from "../../words";

export function MissingPage() {
  return (
    <Page title={t("lobby.no_such_page")} narrow>
      <h1>{t("lobby.no_such_page")}</h1>
      <p>{t("lobby.no_such_page_about")}</p>
      <div class="row">
        <Link class="button main" href="/">
          {t("lobby.to_the_lobby")}
        </Link>
      </div>
    </Page>
  );
}
