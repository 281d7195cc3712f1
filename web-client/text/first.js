// The words that the first board needs. The server writes them into main.js, so they cost no request.

import common from "./en/common.json" with { type: "json" };
import engine from "./en/engine.json" with { type: "json" };
import play from "./en/play.json" with { type: "json" };
import sync from "./en/sync.json" with { type: "json" };

export const FIRST_MESSAGES = { ...common, ...engine, ...play, ...sync };
