/** What one build decides, as it was typed: answers by question, and numbers by key. */
export type Choices = Record<"answers" | "numbers", Record<string, string>>;
