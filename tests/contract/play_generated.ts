// Plays a whole match with the types that openapi-typescript made: play_generated.js URL GAME
import createClient from "openapi-fetch";
import type { components, paths } from "./generated.js";

type Match = components["schemas"]["MilleBornesMatch" | "ScrapRacerMatch" | "MilleBornesClassicMatch"];
type Problem = components["schemas"]["Problem"];

function answer<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

// This compiles only if `game` tells the kinds of view apart.
function pieces(match: Match): number | undefined {
  if (match.game === "mille-bornes-classic") return match.view?.sides.length;
  return match.game === "mille-bornes" ? match.view?.players.length : match.view?.racers.length;
}

const [baseUrl, game] = process.argv.slice(2);
if (game !== "mille-bornes" && game !== "scrap-racer" && game !== "mille-bornes-classic") {
  throw new Error(`No such game: ${game}`);
}

const player = answer(await createClient<paths>({ baseUrl }).POST("/api/v1/players", { body: { name: "Generated" } }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.token}` } });

const bots: "rookie"[] = ["rookie", "rookie"];
const table = { seats: 3, bots, bot_delay_ms: 0 } as const;
const body: components["schemas"]["NewMilleBornesMatch" | "NewScrapRacerMatch" | "NewMilleBornesClassicMatch"] =
  game === "mille-bornes-classic" ? { game, ...table, options: { target_points: 1000 } } : { game, ...table };
let match: Match = answer(await api.POST("/api/v1/matches", { body }));
const path = { match_id: match.id };
while (match.status === "playing") {
  const { version, legal_moves: moves }: Match = match;
  const move = moves[version % moves.length];
  match = move
    ? answer(await api.POST("/api/v1/matches/{match_id}/moves", { params: { path }, body: { version, move } }))
    : answer(await api.GET("/api/v1/matches/{match_id}", { params: { path, query: { after: version, wait: 20 } } }));
}

// @ts-expect-error The types know each game's cards.
const misspelt: components["schemas"]["NewMove"] = { version: 1, move: { type: "play", card: "km300" } };
const refusal = await api.POST("/api/v1/matches/{match_id}/moves", { params: { path }, body: misspelt });
const record = answer(await api.GET("/api/v1/history/{match_id}", { params: { path } }));
console.log(JSON.stringify({ id: record.id, moves: record.moves.length, refusal: refusal.error?.code, pieces: pieces(match) }));
