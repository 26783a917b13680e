// Who the page is signed in as, and for how long.
//
// A launch puts a ticket in the address. The page exchanges it for a token, which ends when nobody
// uses the page. A link from `create_session` holds its own token, which stays there and does not end.

import { forgetRenderings } from "./rendered.js";
import { persist } from "./retry.js";
import { authorize, open, Refusal, stopCalls } from "./server.js";
import { leave, take } from "./tab.js";

const LONGEST_BETWEEN_RENEWALS_MS = 60_000;

/** A timer for the deadline itself would be late by however long the computer has slept. */
const CHECK_MS = 1000;

const USES = ["keydown", "input", "pointerdown", "click", "wheel"];

export const access = {
  /** @type {SignIn | null} */
  own: null,
  /**
   * A teacher's sign-in to the class view, while they try the activity.
   * @type {SignIn | null}
   */
  parked: null,
  /** @type {Ending | null} */
  ending: null,
};

/** Where the next page is, once the sign-in is being handed to it. */
let nextPath = location.pathname;
let nextRenewalAt = 0;
let onEnd = () => {};

/**
 * Resolves with whether the page has a credential.
 * @param {{ onWait: (refusal: Refusal) => void, onEnd: () => void }} page `onEnd` clears the screen.
 */
export async function signIn(page) {
  onEnd = page.onEnd;
  // A mail program may leave a closing bracket or a full stop on a link.
  const credential = location.hash.match(/[\w-]+/)?.[0] ?? "";
  const left = take();
  const isHandedOver = credential ? credential.startsWith("tkt_") && !left?.own : Boolean(left?.own);
  if (left?.isForThisPage && isHandedOver) [access.own, access.parked] = [left.own, left.parked];
  else revoke(left?.own, left?.parked);

  if (credential.startsWith("ses_")) {
    authorize(credential, () => {});
    return true;
  }
  const hasTicket = credential.startsWith("tkt_");
  if (hasTicket || access.own) history.replaceState({ isLaunched: true }, "", location.pathname);
  if (hasTicket) await persist(() => exchange(credential), page.onWait).catch(() => {});
  if (access.own) authorize(access.own.token, () => signOut("ended"));
  else if (history.state?.isLaunched) signOut("ended");
  checkDeadline();
  return Boolean(access.own);
}

/** @param {string} ticket */
async function exchange(ticket) {
  const askedAt = Date.now();
  const { expires_in, ...granted } = await (await open("/v1/sign-in", { body: { ticket } })).json();
  access.own = { ...granted, usedAt: askedAt, endsAt: askedAt + expires_in * 1000 };
}

/**
 * Clears the screen at once. It resolves when the server has been told, or could not be.
 * @param {Ending} ending
 */
export function signOut(ending) {
  const told = revoke(access.own, access.parked);
  end(ending);
  return told;
}

/** @param {Ending} ending */
function end(ending) {
  // A changed field reports that as it loses the focus, which must not be while the page is redrawn.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  Object.assign(access, { own: null, parked: null, ending });
  stopCalls();
  forgetRenderings();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Organizer";
  onEnd();
  if (document.hasFocus()) document.querySelector("h1")?.focus();
}

/**
 * A token whose end does not reach the server is in no page any more, and ends there unused.
 * @param {(SignIn | null | undefined)[]} signIns
 */
function revoke(...signIns) {
  /** @param {SignIn} signIn */
  const tell = ({ token }) =>
    fetch("/v1/sign-out", {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      keepalive: true,
      signal: AbortSignal.timeout(5000),
    });
  return Promise.allSettled(signIns.map((one) => one && tell(one)));
}

function checkDeadline() {
  if (access.own && Date.now() >= access.own.endsAt) signOut("idle");
}

/** Renews at most every tenth of the idle time, so a token ends at most that much early. */
function noteUse() {
  checkDeadline();
  const { own, parked } = access;
  if (!own) return;
  const pause = Math.min((own.endsAt - own.usedAt) / 10, LONGEST_BETWEEN_RENEWALS_MS);
  if (Date.now() < Math.max(own.usedAt + pause, nextRenewalAt)) return;
  nextRenewalAt = Date.now() + pause;
  for (const one of [own, parked]) if (one) renew(one).catch(Refusal.of);
}

/** @param {SignIn} one */
async function renew(one) {
  const askedAt = Date.now();
  const { expires_in } = await (await open("/v1/sign-in/renew", { body: {}, token: one.token })).json();
  Object.assign(one, { usedAt: askedAt, endsAt: askedAt + expires_in * 1000 });
}

/**
 * Goes to a try-out, which keeps this sign-in for the way back. False where the browser would lose it.
 * @param {string} hash With the try-out's ticket.
 */
export function leaveForTrial(hash) {
  if (!leave({ path: "/chat", own: null, parked: null })) return false;
  [access.own, access.parked, nextPath] = [null, access.own ?? access.parked, "/chat"];
  location.replace(`/chat${hash}`);
  return true;
}

export function returnToClass() {
  if (!access.parked) return;
  revoke(access.own);
  [access.own, access.parked, nextPath] = [access.parked, null, "/class"];
  location.replace("/class");
}

// The browser may keep this page for Back, so it is cleared as it is left.
addEventListener("pagehide", () => {
  const { own, parked } = access;
  if (!own && !parked) return;
  if (!leave({ path: nextPath, own, parked })) revoke(own, parked);
  end("ended");
});
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  const left = take();
  revoke(left?.own, left?.parked);
  // It was left before its ticket had been exchanged.
  if (history.state?.isLaunched && !access.ending) signOut("ended");
});
addEventListener("hashchange", () => location.reload());
for (const name of USES) addEventListener(name, noteUse, { capture: true, passive: true });
document.addEventListener("visibilitychange", checkDeadline);
setInterval(checkDeadline, CHECK_MS);
