import { Button } from "../../ui/controls";
import { Icon, type IconName } from "../../ui/Icon";
import { Link } from "../../ui/Link";

type Props = { icon: IconName; label: string; about: string } & ({ href: string } | { does: () => unknown });

/** A wide button or link, with a picture and a line that says where it leads. */
export function Way({ icon, label, about, ...action }: Props) {
  const face = (
    <>
      <Icon name={icon} />
      <span class="grow">
        <b>{label}</b> <small>{about}</small>
      </span>
    </>
  );
  return "href" in action ? (
    <Link class="way button" {...action}>
      {face}
    </Link>
  ) : (
    <Button class="way" {...action}>
      {face}
    </Button>
  );
}
