import { expect, test } from "vitest";
import { hearOperator, operatorNotice } from "../../src/browser/notices";

test("a dismissed notice stays away when a reconnection repeats it, and a new one is shown", () => {
  hearOperator("Restarting at nine.");
  expect(operatorNotice.value).toBe("Restarting at nine.");
  operatorNotice.value = "";
  hearOperator("Restarting at nine.");
  expect(operatorNotice.value).toBe("");
  hearOperator("Restarting now.");
  expect(operatorNotice.value).toBe("Restarting now.");
});
