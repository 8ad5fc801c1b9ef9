// A setting is described in a doc comment, which costs the running program nothing.
import ts from "typescript";
import { code } from "./markdown.js";

/** The settings that this source text reads under a doc comment, in its order. */
export function settingsIn(source) {
  const settings = [];
  function visit(node) {
    const name = ts.isCallExpression(node) && argumentLike(/^PERRON_[A-Z\d_]+$/, node);
    const comment = name && commentAbove(node);
    if (comment) {
      const stated = comment.tags?.find((tag) => tag.tagName.text === "default")?.comment;
      const flag = argumentLike(/^--/, node);
      settings.push({ name, flag, meaning: comment.comment, fallback: stated ?? fallbackOf(node) });
    }
    ts.forEachChild(node, visit);
  }
  if (source.includes('"PERRON_')) visit(ts.createSourceFile("settings.ts", source, ts.ScriptTarget.Latest, true));
  return settings;
}

const argumentLike = (pattern, call) =>
  call.arguments.find((argument) => ts.isStringLiteral(argument) && pattern.test(argument.text))?.text;

/** The nearest one, and never one from outside the statement. */
const commentAbove = (call) => ts.findAncestor(call, (node) => node.jsDoc || ts.isStatement(node)).jsDoc?.at(-1);

/** What stands after `??`. */
function fallbackOf(call) {
  if (call.parent.operatorToken?.kind !== ts.SyntaxKind.QuestionQuestionToken) return undefined;
  const { right } = call.parent;
  const value = constantNamed(right.getText(), call.getSourceFile()) ?? right;
  if (ts.isStringLiteral(value)) return value.text ? code(value.text) : undefined;
  if (value.getText() === "[]") return undefined;
  if (/^(true|false|[\d_.]+)$/.test(value.getText())) return code(value.getText());
  throw new Error(`Give the comment above ${call.getText()} a @default tag.`);
}

const constantNamed = (name, file) =>
  file.statements
    .flatMap((statement) => statement.declarationList?.declarations ?? [])
    .find((declaration) => declaration.name.getText() === name)?.initializer;
