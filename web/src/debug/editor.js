// The editor for Python, in the site's colours, with one line that can be marked.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--path)", fontWeight: "600" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--undo)" },
  { tag: tags.string, color: "var(--solution)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

/** @type {import("@codemirror/state").StateEffectType<number | undefined>} */
const markAt = StateEffect.define();
/** On a change that the reader did not type. */
const isGiven = Annotation.define();

const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((effect) => effect.is(markAt));
    if (!effect) return marks.map(changes);
    const mark = Decoration.line({ class: "faulty" });
    return Decoration.set(effect.value === undefined ? [] : [mark.range(effect.value)]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  /** @param {(text: string) => void} onEdit @param {() => void} onRun */
  constructor(onEdit, onRun) {
    this.view = new EditorView({
      extensions: [
        Prec.high(keymap.of([{ key: "Mod-Enter", run: () => (onRun(), true) }])),
        basicSetup,
        keymap.of([indentWithTab]),
        python(),
        indentUnit.of("    "),
        syntaxHighlighting(COLOURS),
        markedLine,
        EditorView.contentAttributes.of({ "aria-label": "Your Python program" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.annotation(isGiven))) onEdit(state.doc.toString());
        }),
      ],
    });
  }

  /** @param {string} text */
  show(text) {
    const { doc } = this.view.state;
    if (doc.toString() === text) return;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: isGiven.of(true) });
  }

  /** @param {number | null} [line] */
  mark(line) {
    const { doc } = this.view.state;
    const at = line ? doc.line(clamp(line, 1, doc.lines)).from : undefined;
    const scroll = at === undefined ? [] : [EditorView.scrollIntoView(at, { y: "nearest", yMargin: 40 })];
    this.view.dispatch({ effects: [markAt.of(at), ...scroll] });
  }
}
