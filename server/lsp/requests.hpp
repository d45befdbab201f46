#pragma once

// The messages that this server adds to LSP, but for the tables' (table_requests.hpp). See docs/requests.md.
// editors/vscode/src/protocol.ts is generated from these descriptions.

#include "core/document/page.hpp"
#include "core/ide/formulas/drawings.hpp"
#include "protocol/params.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/eval.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<Page> /*type*/) {
  return WIRE_OBJECT(Page, html, notes | "What its sender should know, as sentences.").named("RenderedPage");
}

constexpr auto describe(wire::Of<ShownFormula> /*type*/) {
  return WIRE_OBJECT(ShownFormula, last_line | "From 0.", last_text | "That line, without its indentation.", result,
                     chart | "A `table` or a `plot`, as HTML.");
}

constexpr auto describe(wire::Of<DrawnPlot> /*type*/) { return WIRE_OBJECT(DrawnPlot, line, svg).named("BalancePlot"); }

namespace api {

using lsp::DocumentParams;

/// A request about the package that holds a file. The answer is null outside every package.
template <typename Params, typename Answer>
using PackageRequest = wire::Request<Params, std::optional<Answer>>;

struct PackageStatus {
  std::string uri;
  std::optional<std::string_view> verdict;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::map<std::string, std::string> answers;
  WIRE(PackageStatus, uri | "The package's folder.",
       verdict | one_of("PASS|PASS WITH WARNINGS|FAIL") | "Null once the folder is no longer a package.", errors,
       warnings, answers | kOptional | "Those that are chosen, by question.");
};

struct Drafts {
  std::set<std::string> uris;
  WIRE(Drafts, uris | "All that hold unsaved changes.");
};

struct AnswerParams : DocumentParams {
  std::map<std::string, TypedAnswer> answers;
  WIRE(AnswerParams, answers | kOptional | "A question that is left out takes its default.").extends<DocumentParams>();
};

struct ChoiceParams : DocumentParams {
  std::optional<std::map<std::string, TypedAnswer>> answers;
  WIRE(ChoiceParams, answers | kOptional | "They replace all that were chosen.").extends<DocumentParams>();
};

struct Choices {
  std::vector<Prompt> questions;
  std::map<std::string, std::string> answers;
  WIRE(Choices, questions | "Those that can set a number.", answers | "Those that are chosen.");
};

struct BalanceParams : AnswerParams {
  std::optional<NumbersByName> trial;
  std::optional<std::size_t> plot_width;
  WIRE(BalanceParams, trial | kOptional | "Numbers to reason with in place of the written.",
       plot_width | kOptional | "In pixels. Only with it are the plots drawn.")
      .extends<AnswerParams>();
};

struct BalanceResult : Balance {
  std::string uri;
  std::optional<NumbersByName> followers;
  std::optional<std::vector<std::string>> warnings;
  std::optional<lsp::WorkspaceEdit> edit;
  std::vector<lsp::TextEdit> edits;
  std::map<std::string, std::string> answers;
  std::vector<DrawnPlot> plots;
  WIRE(BalanceResult, uri | "The package's tuning.json.", plots | kOptional,
       followers | kOptional | "The numbers that move along with the trial's.",
       warnings | kOptional | "Of followers that the trial pushes out of their ranges.",
       edit | kOptional | "Writes the trial's numbers and their followers.",
       edits | "The part of that edit that is for tuning.json.",
       answers | kOptional | "All the answers, if the trial changes one that was typed.")
      .extends<Balance>();
};

struct SolveParams : AnswerParams {
  Locks locks;
  WIRE(SolveParams, locks | kOptional).extends<AnswerParams>();
};

struct SolveResult : Solved {
  lsp::WorkspaceEdit edit;
  WIRE(SolveResult, edit).extends<Solved>().named("Solution");
};

struct EvalParams : AnswerParams {
  std::string text;
  NumbersByName set;
  bool sensitivity = false;
  std::optional<std::string> seek;
  WIRE(EvalParams, text | "An expression, or a `table` or `plot` line.",
       set | kOptional | "Numbers to suppose, by address.", sensitivity | kOptional,
       seek | kOptional | "The key whose number should make the comparison true.")
      .extends<AnswerParams>();
};

struct EvalResult : Evaluated {
  std::string text;
  std::optional<std::string> svg;
  std::optional<std::string> html;
  WIRE(EvalResult, text | "As the command prints it.", svg | kOptional | "Of a plot or a roll.",
       html | kOptional | "Of a view or a roll.")
      .extends<Evaluated>();
};

struct ExportParams : DocumentParams {
  std::optional<std::string> target;
  std::map<std::string, std::string> answers;
  std::map<std::string, std::string> numbers;
  WIRE(ExportParams, target | kOptional | "The file to write, whose ending gives the language.", answers | kOptional,
       numbers | kOptional)
      .extends<DocumentParams>();
};

struct Unguessed {
  std::string key;
  std::optional<std::string> range;
  WIRE(Unguessed, key, range | "In words.").named("UnguessedNumber");
};

struct ExportResult {
  std::string package;
  std::vector<Prompt> questions;
  std::vector<Unguessed> unguessed;
  bool is_readable = false;
  std::optional<std::string> refusal;
  std::vector<std::string> problems;
  std::optional<std::string> text;
  WIRE(ExportResult, package | "The package's folder.", questions,
       unguessed | "The open numbers that no build can do without.",
       is_readable | "Otherwise those two lists may be incomplete.", refusal | "Why the target must never be written.",
       problems | "Why there is no text for now.", text);
};

struct FormulaParams : DocumentParams {
  std::string lead;
  std::string tail;
  std::string collection;
  WIRE(FormulaParams, lead | "The text before the cursor.", tail | kOptional | "The text after it.",
       collection | kOptional | "For a formula about each record.")
      .extends<DocumentParams>();
};

struct FormulaCompletion {
  std::string text;
  std::string detail;
  std::string help;
  WIRE(FormulaCompletion, text, detail, help);
};

struct FormulaHelp {
  std::vector<std::string> faults;
  std::vector<FormulaCompletion> completions;
  std::string lead;
  std::string tail;
  WIRE(FormulaHelp, faults | "As sentences.", completions | "The best first.", lead | "What stays before a completion.",
       tail | "What stays after it.");
};

inline constexpr wire::Notification<PackageStatus> kStatus{"opengdd/status"};
inline constexpr wire::Notification<lsp::Resource> kDataChanged{"opengdd/dataChanged"};
inline constexpr wire::Notification<Drafts> kDrafts{"opengdd/drafts"};
inline constexpr wire::Request<lsp::Json, std::vector<std::string>> kPackages{"opengdd/packages"};
inline constexpr PackageRequest<DocumentParams, std::map<std::string, std::string>> kCitations{"opengdd/citations"};
inline constexpr PackageRequest<DocumentParams, std::vector<ShownFormula>> kFormulas{"opengdd/formulas"};
inline constexpr PackageRequest<FormulaParams, FormulaHelp> kFormulaHelp{"opengdd/formulaHelp"};
inline constexpr PackageRequest<DocumentParams, Page> kPage{"opengdd/page"};
inline constexpr PackageRequest<ChoiceParams, Choices> kAnswers{"opengdd/answers"};
inline constexpr PackageRequest<BalanceParams, BalanceResult> kBalance{"opengdd/balance"};
inline constexpr PackageRequest<SolveParams, SolveResult> kSolve{"opengdd/solve"};
inline constexpr PackageRequest<EvalParams, EvalResult> kEval{"opengdd/eval"};
inline constexpr PackageRequest<ExportParams, ExportResult> kExport{"opengdd/export"};

inline constexpr std::tuple kMessages{kAnswers,     kStatus, kDataChanged, kDrafts, kPackages, kCitations, kFormulas,
                                      kFormulaHelp, kPage,   kBalance,     kSolve,  kEval,     kExport};

}  // namespace api
}  // namespace opengdd
