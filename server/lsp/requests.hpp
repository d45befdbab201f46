#pragma once

// The messages that this server adds to LSP, but for the tables' (table_requests.hpp). See docs/requests.md.
// editors/vscode/src/protocol.ts is generated from these descriptions.

#include "core/document/page.hpp"
#include "protocol/params.hpp"
#include "server/operations/balance.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<Page> /*type*/) {
  return wire::object("RenderedPage", wire::field("html", &Page::html),
                      wire::field("notes", &Page::notes, "What its sender should know, as sentences."));
}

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
  static constexpr auto kWire =
      object("PackageStatus", field("uri", &PackageStatus::uri, "The package's folder."),
             field("verdict", &PackageStatus::verdict, "Null once the folder is no longer a package.")
                 .one_of("PASS|PASS WITH WARNINGS|FAIL"),
             field("errors", &PackageStatus::errors), field("warnings", &PackageStatus::warnings));
};

struct Drafts {
  std::set<std::string> uris;
  static constexpr auto kWire = object("Drafts", field("uris", &Drafts::uris, "All that hold unsaved changes."));
};

/// A text, or a number.
struct TypedAnswer {
  std::string text;
  static constexpr wire::ByHand kWire{"string"};
};
void from_json(const lsp::Json& json, TypedAnswer& answer);

struct AnswerParams : DocumentParams {
  std::map<std::string, TypedAnswer> answers;
  static constexpr auto kWire = DocumentParams::kWire.extended(
      "AnswerParams",
      optional_field("answers", &AnswerParams::answers, "A question that is left out takes its default."));
};

struct BalanceParams : AnswerParams {
  std::optional<NumbersByName> trial;
  static constexpr auto kWire = AnswerParams::kWire.extended(
      "BalanceParams",
      optional_field("trial", &BalanceParams::trial, "Numbers to reason with in place of the written."));
};

struct BalanceResult : Balance {
  std::string uri;
  std::optional<NumbersByName> followers;
  std::optional<std::vector<std::string>> warnings;
  std::optional<lsp::WorkspaceEdit> edit;
  std::vector<lsp::TextEdit> edits;
  std::map<std::string, std::string> answers;
  static constexpr auto kWire = Balance::kWire.extended(
      "BalanceResult", field("uri", &BalanceResult::uri, "The package's tuning.json."),
      optional_field("followers", &BalanceResult::followers, "The numbers that move along with the trial's."),
      optional_field("warnings", &BalanceResult::warnings, "Of followers that the trial pushes out of their ranges."),
      optional_field("edit", &BalanceResult::edit, "Writes the trial's numbers and their followers."),
      field("edits", &BalanceResult::edits, "The part of that edit that is for tuning.json."),
      optional_field("answers", &BalanceResult::answers, "All the answers, if the trial changes one that was typed."));
};

struct SolveParams : AnswerParams {
  Locks locks;
  static constexpr auto kWire =
      AnswerParams::kWire.extended("SolveParams", optional_field("locks", &SolveParams::locks));
};

struct SolveResult : Solved {
  lsp::WorkspaceEdit edit;
  static constexpr auto kWire = Solved::kWire.extended("Solution", field("edit", &SolveResult::edit));
};

struct ExportParams : DocumentParams {
  std::optional<std::string> target;
  std::map<std::string, std::string> answers;
  std::map<std::string, std::string> numbers;
  static constexpr auto kWire = DocumentParams::kWire.extended(
      "ExportParams",
      optional_field("target", &ExportParams::target, "The file to write, whose ending gives the language."),
      optional_field("answers", &ExportParams::answers), optional_field("numbers", &ExportParams::numbers));
};

struct Unguessed {
  std::string key;
  std::optional<std::string> range;
  static constexpr auto kWire =
      object("UnguessedNumber", field("key", &Unguessed::key), field("range", &Unguessed::range, "In words."));
};

struct ExportResult {
  std::string package;
  std::vector<Prompt> questions;
  std::vector<Unguessed> unguessed;
  bool is_readable = false;
  std::optional<std::string> refusal;
  std::vector<std::string> problems;
  std::optional<std::string> text;
  static constexpr auto kWire = object(
      "ExportResult", field("package", &ExportResult::package, "The package's folder."),
      field("questions", &ExportResult::questions),
      field("unguessed", &ExportResult::unguessed, "The open numbers that no build can do without."),
      field("isReadable", &ExportResult::is_readable, "Otherwise those two lists may be incomplete."),
      field("refusal", &ExportResult::refusal, "Why the target must never be written."),
      field("problems", &ExportResult::problems, "Why there is no text for now."), field("text", &ExportResult::text));
};

inline constexpr wire::Notification<PackageStatus> kStatus{"opengdd/status"};
inline constexpr wire::Notification<lsp::Resource> kDataChanged{"opengdd/dataChanged"};
inline constexpr wire::Notification<Drafts> kDrafts{"opengdd/drafts"};
inline constexpr wire::Request<lsp::Json, std::vector<std::string>> kPackages{"opengdd/packages"};
inline constexpr PackageRequest<DocumentParams, std::map<std::string, std::string>> kCitations{"opengdd/citations"};
inline constexpr PackageRequest<DocumentParams, Page> kPage{"opengdd/page"};
inline constexpr PackageRequest<BalanceParams, BalanceResult> kBalance{"opengdd/balance"};
inline constexpr PackageRequest<SolveParams, SolveResult> kSolve{"opengdd/solve"};
inline constexpr PackageRequest<ExportParams, ExportResult> kExport{"opengdd/export"};

inline constexpr std::tuple kMessages{kStatus, kDataChanged, kDrafts, kPackages, kCitations,
                                      kPage,   kBalance,     kSolve,  kExport};

}  // namespace api
}  // namespace opengdd
