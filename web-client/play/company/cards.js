// What the card beside the board says and offers when the player is not alone.

import { isOutOfHearts } from "../../sync/rules.js";
import { formatList } from "../../ui/format.js";
import { namePerson } from "../../ui/names.js";
import { distinct, isolated, isSame } from "../../ui/person.js";
import { say, t } from "../../ui/text.js";
import { takeHearts } from "../hearts.js";
import { sentence } from "../words.js";
import { creditLines } from "./credits.js";
import { canPoint } from "./pointing.js";
import { tallyCard, votesOf } from "./tally.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { View } from "../../sync/types.js" */
/** @import { Square } from "../../sync/wire.js" */
/** @import { Card, Offer } from "../cards.js" */

/** @param {View} view Offline, nobody is known to be away. */
export const playerIsAway = ({ presence }) =>
  presence?.people.every(({ guest, away }) => guest || away) ?? false;

/**
 * The button that asks the audience, while there is one to ask.
 * @param {Context} context
 * @returns {Offer | false}
 */
export function askOffer(context) {
  const { session } = context;
  const { role, board, puzzle, presence, cover } = session.view;
  const inPlay = board && !board.solved && !isOutOfHearts(board) && !cover;
  const open = inPlay && !board.asked && puzzle?.origin.kind !== "race";
  const watched = role === "player" && presence?.watchers && session.can("ask-audience");
  const run = () => {
    takeHearts(context);
    session.askAudience();
  };
  return Boolean(open && watched) && { label: t("company.ask"), run };
}

/**
 * @param {Card} card As it is for a player who is alone.
 * @param {Context} context
 * @param {Square} [pointed] By this spectator.
 * @returns {Card}
 */
export function inCompany(card, context, pointed) {
  const { session } = context;
  const { view } = session;
  if (card.kind === "win") return credited(card, view);
  const votes = card.kind !== "alarm" && votesOf(view);
  if (votes) {
    const asked = tallyCard(votes);
    const close = { label: t("company.tally.close"), run: () => session.dismiss() };
    if (view.role === "player") return { ...asked, offers: [close] };
    const invites = canPoint(session) && !pointed;
    return invites ? { ...asked, text: [sentence("company.point")] } : asked;
  }
  if (view.solved || (card.kind !== "rest" && card.kind !== "coach")) return card;
  if (view.role === "player") return hostCard(card, context);
  return view.role === "guest" ? guestCard(card, context) : spectatorCard(card, context, pointed);
}

/** @type {(card: Card, view: View) => Card} */
function credited(card, view) {
  const next = view.role === "guest" && (view.lasting ? "company.next" : "company.last");
  return {
    ...card,
    text: next ? [...card.text, sentence(next)] : card.text,
    feats: [...creditLines(view), ...(card.feats ?? [])],
  };
}

/**
 * `Playing with Ann and Bo.`, if there are other guests on this board.
 * @param {View} view
 */
function playingWith({ presence, seat, board }) {
  const here = presence?.people.filter(({ puzzle }) => puzzle === board?.puzzle) ?? [];
  const me = here.find((person) => person.seat === seat);
  const others = here.filter((person) =>
    me?.guest ? (person.guest ? !isSame(person, me) : person.named) : person.guest,
  );
  const names = formatList(distinct(others).map(namePerson).map(isolated));
  return others.length > 0 && sentence("company.with", { names });
}

/** @type {(card: Card, context: Context) => Card} */
function hostCard(card, context) {
  const { session, notify } = context;
  const { view } = session;
  const hosting = view.access?.invitation === view.puzzle?.id;
  const run = () =>
    session.request({ type: "end-invitation" }).then(
      () => notify(t("company.invitation.ended")),
      (error) => notify(say(error)),
    );
  const ask = askOffer(context);
  const end = hosting && { label: t("company.invitation.end"), run };
  const words = hosting
    ? view.presence && (playingWith(view) || sentence("company.waiting"))
    : ask && view.board?.edited && sentence("company.ask.about");
  return {
    ...card,
    text: words && card.kind === "rest" ? [words] : card.text,
    offers: [ask, ...(end ? [end] : (card.offers ?? []))],
  };
}

/** @type {(card: Card, context: Context) => Card} */
function guestCard(card, { session, open }) {
  const { view } = session;
  const me = view.presence?.people.find((person) => person.seat === view.seat);
  const nameless = me && !me.named && session.can("rename");
  // Until the first cat, the card says how to play.
  const company = view.board?.marks.includes("c") && playingWith(view);
  const words = playerIsAway(view) ? sentence("company.host-away") : company;
  return {
    ...card,
    text: words ? [words] : card.text,
    offers: [Boolean(nameless) && { label: t("company.name"), run: () => open("guest-name") }],
  };
}

/** @type {(card: Card, context: Context, pointed?: Square) => Card} */
function spectatorCard(card, { session }, square) {
  const { view } = session;
  if (!view.presence) return card;
  if (playerIsAway(view)) return { ...card, text: [sentence("company.away")] };
  if (square) return { ...card, text: [sentence("company.pointing", { square })] };
  const text = ["company.watching", ...(canPoint(session) ? ["company.point"] : [])];
  return { ...card, text: text.map((key) => sentence(key)) };
}
