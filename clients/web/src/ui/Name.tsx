import { shownName } from "../logic/names";
import { t } from "../words";

/** A name that cannot reorder the text around it, with a mark if it is a registered one. */
export function Name({ of }: { of: { name: string; username?: string | null } }) {
  return (
    <>
      <bdi>{shownName(of.name)}</bdi>
      {of.username && (
        <svg class="icon registered" viewBox="0 0 24 24" role="img" aria-label={t("account.registered_mark")}>
          <circle cx="12" cy="12" r="10" />
          <path d="M7.5 12.5l3 3 6-7" />
        </svg>
      )}
    </>
  );
}
