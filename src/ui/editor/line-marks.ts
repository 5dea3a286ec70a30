import { StateEffect, StateField } from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';
import { LINE_MARKS, type LineMark } from '../../analysis/coverage.ts';

export const setLineMarks = StateEffect.define<readonly LineMark[]>();

const marks = StateField.define<readonly LineMark[]>({
  create: () => [],
  update: (value, { effects }) => effects.findLast((effect) => effect.is(setLineMarks))?.value ?? value,
});

class Stripe extends GutterMarker {
  constructor(readonly mark: LineMark) {
    super();
  }

  override eq(other: Stripe): boolean {
    return other.mark === this.mark;
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), {
      className: `line-mark ${this.mark}`,
      title: LINE_MARKS[this.mark],
    });
  }
}

/** A stripe beside each line that says what the model has seen of it. */
export const lineMarks = [
  marks,
  gutter({
    class: 'line-marks',
    lineMarker({ state }, { from }) {
      const mark = state.field(marks)[state.doc.lineAt(from).number - 1];
      return mark ? new Stripe(mark) : null;
    },
    lineMarkerChange: ({ startState, state }) => startState.field(marks) !== state.field(marks),
  }),
];
