// `npm run hints -- de`: prints real hints in a language, each under its board, to be checked
// against it. `--variants` prints every shape of sentence instead, each under its English.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { PALETTE } from "../../web-client/sync/palette.js";
import { namePuzzle } from "../../web-client/ui/names.js";
import { nameColour, setPieces } from "../../web-client/ui/phrase.js";
import { nameTechnique, whereToLook } from "../../web-client/ui/steps.js";
import { say } from "../../web-client/ui/text.js";
import { ROOT } from "../support/process.js";
import { meowdoku } from "../support/server.js";
import { speak } from "../support/text.js";

const options = {
  pieces: { type: "string", default: "cats" },
  seed: { type: "string", default: "1" },
  variants: { type: "boolean" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
speak(positionals[0] ?? "en");
setPieces(values.pieces);

function printVariants() {
  const vectors = JSON.parse(readFileSync(join(ROOT, "tests/vectors/phrases.json"), "utf8"));
  for (const { phrase, text, colours } of vectors) {
    const puzzle = { colours: colours.split(" ").map((name) => ({ name })) };
    console.log(`${text}\n${say({ phrase }, puzzle)}\n`);
  }
  for (const index of PALETTE.keys()) {
    const args = { unit: { units: [{ kind: "region", index }] }, square: { squares: [[0, 1]] } };
    console.log(say({ phrase: { key: "step.contradiction", args } }, { colours: PALETTE }));
  }
  for (const name of ["Bold Alley 123", "Cosy Kitten", "Daily, 5 Jan 2026", "Level 7"]) {
    console.log(`${name}: ${namePuzzle({ name })}`);
  }
}

/** The first step of each technique on one puzzle, on the board as it then stands. */
function printSteps(grade, seen) {
  const text = meowdoku(["generate", "--size", "7", "--grade", grade, "--seed", values.seed]);
  const { rows, steps } = JSON.parse(meowdoku(["solve", "-", "--steps", "--json"], text));
  const puzzle = { colours: PALETTE };
  const marks = rows.map((row) => [...row].fill("."));
  const key = rows.map(
    (_, at) => `${String.fromCharCode(65 + at)} ${nameColour(PALETTE[at].name)}`,
  );
  for (const step of steps) {
    const put = (squares, mark) => {
      for (const [row, column] of squares) marks[row][column] = mark;
    };
    if (!seen.has(step.technique)) {
      seen.add(step.technique);
      put(step.crosses, "!");
      put(step.cats, "@");
      console.log(`\n${key.join(", ")}`);
      for (const [at, row] of rows.entries()) {
        console.log(at + 1, [...row].map((region, column) => region + marks[at][column]).join(" "));
      }
      console.log(`[${nameTechnique(step.technique)}] ${say(whereToLook(step), puzzle)}`);
      for (const said of [step, ...step.reason.chain]) console.log(say(said, puzzle));
    }
    put(step.crosses, "x");
    put(step.cats, "*");
  }
}

if (values.variants) printVariants();
else {
  console.log("Each square is its region and its mark: * a piece, x a cross.");
  console.log("The hint adds @ a piece and ! a cross. Rows and columns count from 1.");
  const seen = new Set();
  for (const grade of ["easy", "medium", "hard", "expert"]) printSteps(grade, seen);
}
