import { BASE } from "../../browser/base";
import { type Fetched, useLoaded } from "../../ui/hooks";
import { Pending } from "../../ui/Page";
import { t } from "../../words";

type Stores = { live?: boolean; archive?: boolean };

const askStores = async (): Promise<Stores> => (await fetch(`${BASE}/readyz`)).json();

/** No token can be checked while the live store is down, so only `/readyz` can say that it is. */
export function PendingOrOutage({ of }: { of: Fetched<unknown> }) {
  const stores = useLoaded(of, () => (of.retry ? askStores() : undefined)).data;
  return (
    <>
      {of.retry && stores?.live === false && (
        <p class="panel loss" role="alert">
          {t("about.live_store_down", { both: stores.archive === false })}
        </p>
      )}
      <Pending of={of} />
    </>
  );
}
