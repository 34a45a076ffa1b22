import { NameForm } from "../../components/NameDialog";
import type { Labelled } from "../../logic/messages";
import { isNamed } from "../../net/identity";
import { ActionButton, carryOut } from "./ActionButton";
import { SeatChoice } from "./SeatChoice";

type Props = { ways: Labelled[]; does?: (way: Labelled) => Promise<unknown> };

/** The ways to a seat before the deal, best first. A newcomer is asked for a name with the first. */
export function WaysIn({ ways, does = carryOut }: Props) {
  const [first, ...others] = ways;
  if (!first) return null;
  return (
    <>
      {isNamed.value ? (
        <ActionButton class="main" action={first} does={does} />
      ) : (
        <NameForm verb={first.label ?? ""} next={() => does(first)} />
      )}
      {others.some((way) => "seat" in way) && (
        <SeatChoice ways={ways.filter((way) => "seat" in way)} kind="" />
      )}
      {others.map((way) => "seat" in way || <ActionButton key={way.label} action={way} does={does} />)}
    </>
  );
}
