import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";

export function MissingPage() {
  return (
    <Page title="No such page" narrow>
      <h1>No such page</h1>
      <p>There is nothing at this address. If it came in a message, check that all of it was copied.</p>
      <div class="row">
        <Link class="button main" href="/">
          To the lobby
        </Link>
      </div>
    </Page>
  );
}
