import { expect, test, vi } from "vitest";
import { keepAwake } from "../../src/browser/wakeLock";

test("a wake lock that was refused is asked for again at the next touch, until it is held", async () => {
  const [page, release] = [new EventTarget(), vi.fn()];
  const request = vi.fn().mockRejectedValueOnce(new Error("NotAllowedError")).mockResolvedValue({ release });
  Object.assign(globalThis, { document: page });
  vi.stubGlobal("navigator", { wakeLock: { request } });
  const stop = keepAwake();
  for (let touch = 0; touch < 3; touch++) {
    await Promise.allSettled(request.mock.results.map(({ value }) => value));
    page.dispatchEvent(new Event("pointerup"));
  }
  stop();
  await vi.waitFor(() => expect(release).toHaveBeenCalledOnce());
  expect(request).toHaveBeenCalledTimes(2);
});
