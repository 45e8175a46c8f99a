// Checks a record's cards and dice by docs/fair-play.md alone. Usage: node fair_play.mjs PAGE < RECORDS
import { deepStrictEqual as same, ok } from "node:assert";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const page = readFileSync(process.argv[2], "utf8");
const { generator } = await import(`data:text/javascript,${encodeURIComponent(page.match(/```js\n(.*?)```/s)[1])}`);

const copies = (count, item) => Array(count).fill(item);
const eventsOf = (record) => [record.start, ...record.moves].flatMap((step) => step.events);

function listedCards() {
  const listed = page.match(/List the 106 cards(.*?)\n2\./s)[1];
  return [...listed.matchAll(/(\d+) `(\w+)`/g)].flatMap(([, count, card]) => copies(+count, card));
}

function shuffled(cards, below) {
  for (let i = cards.length - 1; i >= 1; i--) {
    const other = below(i + 1);
    [cards[i], cards[other]] = [cards[other], cards[i]];
  }
  return cards;
}

function followCard({ type, seat, card }, shoe, hands) {
  if (type === "drew") hands[seat].push(shoe.pop());
  else if (card && type !== "hazard_landed") {
    ok(hands[seat].includes(card), `seat ${seat} never drew ${card}`);
    hands[seat].splice(hands[seat].indexOf(card), 1);
  }
}

function discardedBy({ type, card, lifted, hazard }) {
  if (type === "coup_fourre_played") return [...lifted, hazard];
  return { discarded: [card], safety_laid: lifted }[type] ?? [];
}

function driven(events, seat) {
  const cards = events.filter((event) => event.type === "drove" && event.seat === seat).map(({ card }) => card);
  return cards.filter((card) => card !== "km200");
}

function milleBornes(record, below) {
  let shoe = shuffled(listedCards(), below);
  const hands = record.seats.map(() => shoe.splice(-6));
  same(record.moves[0].seat, record.options.first_seat ?? below(hands.length));
  let since = [];
  for (const event of eventsOf(record)) {
    if (event.type === "reshuffled") {
      same([record.options.reshuffle, shoe], [true, []]);
      shoe = shuffled([...since.flatMap(discardedBy), ...hands.flatMap((_, seat) => driven(since, seat))], below);
      same(event.cards, shoe.length);
      since = [];
    } else {
      followCard(event, shoe, hands);
      since.push(event);
    }
  }
}

function milleBornesClassic(record, below) {
  const { seats, options } = record;
  const leftOut = [...page.match(/leave out one each of(.*?)\./s)[1].matchAll(/`(\w+)`/g)].map(([, card]) => card);
  const deck = listedCards();
  for (const card of seats.length <= 3 ? leftOut : []) deck.splice(deck.indexOf(card), 1);
  const first = options.first_seat ?? below(seats.length);
  let [shoe, hands, dealt] = [[], [], 0];
  for (const event of eventsOf(record)) {
    if (event.type === "dealt") {
      same([event.seat, event.hand_number], [(first + dealt) % seats.length, ++dealt]);
      shoe = shuffled([...deck], below);
      hands = seats.map(() => shoe.splice(-6));
    } else followCard(event, shoe, hands);
  }
}

function scrapRacer(record, below) {
  const { options, start, seats } = record;
  const { stock, tracks } = start.box;
  const die = () => below(6) + 1;
  const take = (list) => list.splice(below(list.length), 1)[0];
  const pile = (order, counts) => order.flatMap((name) => copies(counts[name] ?? 0, name));

  const layout = tracks[options.track];
  const kept = options.pit_stop ? [1, layout.pit, layout.pit + 1] : [1];
  const sections = [];
  for (const section of ["construction", "mud", "scrapyard"].filter((name) => options.sections.includes(name))) {
    const fits = (n) => (layout.segments[n - 1] === "S") === (section === "mud");
    const all = [...layout.segments].map((_, index) => index + 1);
    sections.push(take(all.filter((n) => fits(n) && !kept.includes(n) && !sections.includes(n))));
  }

  const racers = ["collector", "opportunist", "sprinter", "drifter", "daredevil", "brawler", "tinkerer", "armoured"];
  const free = racers.filter((racer) => !start.picks.flat().includes(racer));
  for (const { seat, picks } of seats) {
    const team = [...start.picks[seat]];
    while (team.length < (seats.length === 2 ? 2 : 1)) team.push(take(free));
    same(picks, team);
  }
  same(record.moves[0].seat, below(seats.length));

  const supply = pile(["nudge", "flip", "reroll"], stock.boosts);
  const onTrack = {};
  const refill = (spaces) => spaces.forEach((space) => (onTrack[space] = take(supply)));
  refill(layout.boost_spaces.filter((space) => !sections.includes(Math.ceil(space / 3))).sort((a, b) => a - b));

  const bonusOrder = ["nitro", "turbo", "roll_cage", "harpoon", "toolbox"];
  const hands = Object.fromEntries(racers.map((racer) => [racer, []]));
  const decks = {};
  let [bonuses, played, justMoved] = [pile(bonusOrder, stock.bonuses), {}, null];
  const checks = {
    rolled: (event) => same(event.die, die()),
    boost_used: (event) => event.boost === "reroll" && same(event.die, die()),
    mud_rolled: (event) => same(event.dice, event.dice.map(die)),
    moved: (event) => (justMoved = event.racer),
    duelled({ winner, loser }) {
      const [first, second] = winner.racer === justMoved ? [winner, loser] : [loser, winner];
      first.rolls.forEach((roll, round) => same([roll, second.rolls[round]], [die(), die()]));
    },
    card_drawn({ deck, card }) {
      if (!decks[deck]?.length) decks[deck] = stock.decks[deck].flatMap((kind) => copies(kind.copies, kind));
      same(card, take(decks[deck]));
    },
    bonus_drawn({ racer }) {
      if (!bonuses.length) [bonuses, played] = [pile(bonusOrder, played), {}];
      hands[racer].push(take(bonuses));
    },
    bonus_played({ racer, card }) {
      ok(hands[racer].includes(card), `${racer} never drew ${card}`);
      hands[racer].splice(hands[racer].indexOf(card), 1);
      played[card] = (played[card] ?? 0) + 1;
    },
    boost_taken: ({ boost, space }) => same(boost, space === null ? take(supply) : onTrack[space]),
    lap_completed: (event) => refill(event.refilled),
  };
  for (const event of eventsOf(record)) checks[event.type]?.(event);
}

const zero = generator("00".repeat(32));
same(page.match(/twelve dice are `(.*?)`/)[1], copies(12).map(() => zero(6) + 1).join(" "));

const records = JSON.parse(readFileSync(0, "utf8"));
const games = { "mille-bornes": milleBornes, "mille-bornes-classic": milleBornesClassic, "scrap-racer": scrapRacer };
for (const record of records) {
  same(record.seed_commitment, createHash("sha256").update(Buffer.from(record.seed, "hex")).digest("hex"));
  games[record.game](record, generator(record.seed));
}
console.log(`${records.length} hold`);
