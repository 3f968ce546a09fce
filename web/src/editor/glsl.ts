// How GLSL is coloured and indented.
import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { tags } from "@lezer/highlight";

function words(list: string): Record<string, true> {
  return Object.fromEntries(list.split(/\s+/).map((word) => [word, true]));
}

function restOfLine(stream: StringStream, style: string): string {
  stream.skipToEnd();
  return style;
}

const TYPES =
  /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+|Sprite|Quad)$/;

const parser = clike({
  name: "glsl",
  keywords: words(`break case const continue default discard do else flat for highp if in inout
    layout lowp mediump out precision return smooth struct switch uniform while`),
  blockKeywords: words("do else for if struct switch while"),
  atoms: words("true false"),
  hooks: {
    "#": (stream: StringStream) => restOfLine(stream, "meta"),
    "/": (stream: StringStream) => (stream.match("/!") ? restOfLine(stream, "meta") : false),
    token(stream: StringStream, _: unknown, style: string): string | undefined {
      if (style !== "variable") return undefined;
      if (TYPES.test(stream.current())) return "type";
      return stream.peek() === "(" ? "builtin" : undefined;
    },
  },
});

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--dim)" },
  { tag: tags.meta, color: "var(--good)" },
  { tag: tags.keyword, color: "var(--pink)" },
  { tag: tags.typeName, color: "var(--blue)" },
  { tag: [tags.number, tags.atom], color: "var(--accent)" },
  { tag: tags.standard(tags.variableName), color: "#b9b4ff" },
]);

export const glsl = [StreamLanguage.define(parser), syntaxHighlighting(colors)];
