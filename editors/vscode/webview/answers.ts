import type { Question } from "../src/protocol";
import type { Answers } from "../src/balance-protocol";
import { element } from "./elements";

function choiceOf({ options, default: fallback }: Question): HTMLSelectElement {
  const labels = options.map(({ id, label }) => [id, label || id] as const);
  const usual = labels.find(([id]) => id === fallback)?.[1] ?? "none";
  const choices = [["", `Default (${usual})`] as const, ...labels];
  return element("select", "field", ...choices.map(([id, label]) => new Option(label, id)));
}

function boxOf(question: Question): HTMLInputElement {
  const box = element("input", "field");
  box.inputMode = "decimal";
  box.placeholder = `Default (${question.default})`;
  return box;
}

/** A control for each question that sets numbers. An answer changes what the view shows, and no file. */
export class AnswerChoices {
  readonly element = element("ul", "");
  private controls = new Map<string, HTMLSelectElement | HTMLInputElement>();
  private drawn = "";

  constructor(private readonly choose: (answers: Answers) => void) {}

  draw(questions: Question[], answers: Answers): void {
    const content = JSON.stringify([questions, answers]);
    if (content === this.drawn) return;
    this.drawn = content;
    const focused = [...this.controls].find(([, control]) => control === document.activeElement)?.[0];
    this.controls = new Map();
    this.element.replaceChildren(...questions.map((question) => this.rowOf(question, answers)));
    if (focused !== undefined) this.controls.get(focused)?.focus();
  }

  private rowOf(question: Question, answers: Answers): HTMLElement {
    const control = question.options.length > 0 ? choiceOf(question) : boxOf(question);
    control.value = new Map(Object.entries(answers)).get(question.id) ?? "";
    control.addEventListener("change", () => {
      // Should the answer be refused, the controls are drawn again as they were.
      this.drawn = "";
      const given = [...this.controls].map(([id, { value }]) => [id, value.trim()] as const);
      this.choose(Object.fromEntries(given.filter(([, value]) => value !== "")));
    });
    this.controls.set(question.id, control);
    return element("li", "question", element("label", "heading", question.prompt || question.id, control));
  }
}
