// The questions that personalize a build, and the switches that answer them.

import { prose } from "./citations";
import { type Answer, data, type Option, type Question } from "./data";
import { code, commas, type Content, element, type Fact, facts, linkTo, part } from "./elements";
import { homeOfNumber } from "./names";
import { answerTo, followAnswers, isAnswer, keysSetBy, quantities, setAnswer, switched } from "./numbers";
import { type Column, table } from "./table";
import { inFull, rangeWords, titleOf } from "./words";

export function promptOf(question: Question): string {
  return question.prompt || titleOf(question.id);
}

function labelOf(option: Option): string {
  return option.label || titleOf(option.id);
}

export function answerWords(question: Question, answer = answerTo(question)): string {
  const option = question.options.find(({ id }) => id === answer);
  if (option) return labelOf(option);
  return question.type === "number" && isAnswer(question, answer) ? inFull(Number(answer)) : answer;
}

function choiceSwitch(question: Question): HTMLElement {
  const options = question.options.map((option) => element("option", { value: option.id }, labelOf(option)));
  const select = element("select", "", options);
  select.addEventListener("change", () => setAnswer(question, select.value));
  followAnswers(() => (select.value = answerTo(question)));
  return select;
}

/** A number that a build would refuse is not taken. */
function numberSwitch(question: Question): Content {
  const range = quantities.get(question.key)?.range;
  const input = element("input", {
    type: "number",
    step: "any",
    required: "",
    min: range?.[0].toString(),
    max: range?.[1].toString(),
  });
  const complaint = element("span", { class: "complaint", role: "status" });
  input.addEventListener("input", () => {
    if (isAnswer(question, input.value)) setAnswer(question, input.value);
    else
      complaint.textContent = `Type a number${range ? ` from ${rangeWords(range)}` : ""}. The page still shows ${answerWords(question)}.`;
  });
  followAnswers(() => {
    if (input.value !== answerTo(question)) input.value = answerTo(question);
    complaint.textContent = "";
  });
  return [input, complaint];
}

/** Every switch of one question shows the same answer. Paper gets it in words. */
export function answerSwitch(question: Question): HTMLElement {
  const words = element("strong", question.type === "text" ? "" : "on-paper");
  followAnswers(() => (words.textContent = answerWords(question)));
  const control =
    question.type === "choice" ? choiceSwitch(question) : question.type === "number" && numberSwitch(question);
  return element("label", "switch", element("span", "", promptOf(question)), " ", control, words);
}

/** As in "for “How long a wait?” 0.5". */
export function computedForWords(answers: Answer[]): string {
  const words = answers.flatMap(([id, answer]) => {
    const question = switched.find((each) => each.id === id);
    return question ? `“${promptOf(question)}” ${answerWords(question, answer)}` : [];
  });
  return `for ${words.join(" and ")}`;
}

export function answersPanel(): Content {
  return (
    switched.length > 0 &&
    element("div", { class: "answers", role: "group", "aria-label": "Answers" }, switched.map(answerSwitch))
  );
}

function keyLink(key: string): HTMLElement {
  return linkTo(homeOfNumber(key), code(key));
}

function optionColumn(question: Question, option: Option): Column<string> {
  const sets = new Map(option.sets.map(([key, number]) => [key, inFull(number)]));
  const cell = (key: string) => {
    const shown = element("span", "", sets.get(key));
    followAnswers(() => shown.classList.toggle("chosen", answerTo(question) === option.id));
    return shown;
  };
  return { title: labelOf(option), isNumeric: true, cell };
}

function questionSection(question: Question): HTMLElement {
  const keys = keysSetBy(question);
  return element(
    "section",
    "question",
    element("h3", { id: `questions.${question.id}` }, promptOf(question)),
    question.notes && element("p", "", prose(question.notes)),
    facts([
      ["By default", answerWords(question, question.usual)],
      ["Answered", question.type === "text" && question.given],
      ["Sets", question.key && keyLink(question.key)],
      ["Options", keys.length === 0 && commas(question.options, labelOf)],
      ...question.options.map((option): Fact => [labelOf(option), option.notes && prose(option.notes)]),
    ]),
    question.type === "choice" &&
      keys.length > 0 &&
      table(
        promptOf(question),
        [{ title: "Number", cell: keyLink }, ...question.options.map((option) => optionColumn(question, option))],
        keys,
      ),
  );
}

export function questionsPart(): Content {
  const introduction = "Each build is made for someone, who answers these first.";
  return data.questions.length > 0 && part("questions", "Questions", introduction, data.questions.map(questionSection));
}
