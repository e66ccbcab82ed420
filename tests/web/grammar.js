// Reads scripts with the editors' grammar, through the engine that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

/** @param {string} path from the root of the repository */
const file = (path) => new URL(`../../${path}`, import.meta.url);

await oniguruma.loadWASM(readFileSync(file("tests/web/node_modules/vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync(file("editors/vscode/texloom.tmLanguage.json"), "utf8")),
});
const grammar = (await registry.loadGrammar("source.texloom")) ?? assert.fail("the grammar does not load");

/**
 * Each token's text and innermost scope.
 * @param {string} script
 */
function tokens(script) {
  let state = textmate.INITIAL;
  return script.split("\n").flatMap((line) => {
    const read = grammar.tokenizeLine(line, state);
    state = read.ruleStack;
    return read.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes[scopes.length - 1].replace(".texloom", ""),
    }));
  });
}

for (const [script, text, scope] of [
  ["param n = 6 in 1..8 step 1", "1", "constant.numeric"],
  ["param n = 6 in 1..8 step 1", "8", "constant.numeric"],
  ["param n = 6 in 1..8 step 1", "step", "keyword.control"],
  ["x = step(0.5, y)", "step", "support.function"],
  ["x = 0x9e3779b9u + 1e-3 + .5", "0x9e3779b9u", "constant.numeric"],
  ["x = 0x9e3779b9u + 1e-3 + .5", "1e-3", "constant.numeric"],
  ["x = 0x9e3779b9u + 1e-3 + .5", ".5", "constant.numeric"],
  ["out tint = #ff8000", "#ff8000", "constant.other.color"],
  ['use "a\\" as rust', "as", "keyword.control"],
  ["fn größe(q, hold id) = q", "größe", "entity.name.function"],
  ["fn größe(q, hold id) = q", "hold", "storage.modifier"],
  ["fbm(p, gain: 0.6) |> warp(1)", "gain", "variable.parameter"],
  ["fbm(p, gain: 0.6) |> warp(1)", "p", "variable.language"],
  ["fbm(p, gain: 0.6) |> warp(1)", "|>", "keyword.operator"],
  ["cell.uv", "uv", "variable.other.member"],
  ["/* a\nfn */ b", "b", "variable.other"],
]) {
  assert.equal(tokens(script).find((token) => token.text === text)?.scope, scope, `\`${text}\` in \`${script}\``);
}

for (const folder of ["examples/", "std/"]) {
  for (const name of readdirSync(file(folder)).filter((name) => name.endsWith(".tex"))) {
    const plain = tokens(readFileSync(file(folder + name), "utf8")).filter((token) => token.scope === "source");
    const missed = plain.filter((token) => !/^[\s()[\]{},;:.]*$/.test(token.text));
    assert.deepEqual(missed, [], `in ${folder}${name}`);
  }
}
