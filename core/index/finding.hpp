#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/index/chain.hpp"
#include "core/index/codes.hpp"
#include "core/index/faults.hpp"
#include "core/text/explanation.hpp"
#include "core/text/result.hpp"
#include "core/text/span.hpp"

namespace opengdd {

struct File;
struct Piece;

/// A range that moves with its piece of syntax, so that typing above it changes nothing.
struct Place {
  const Piece* piece = nullptr;
  Span span;

  const File& file() const;
  /// The range in the file's present text.
  Span in_file() const;
  /// From 1, as people count.
  std::size_t line() const;
  std::string_view text() const;
  /// By file name, and then in the order of the text.
  bool is_before(const Place& other) const;
  /// Another range of the same piece.
  Place with(Span other) const { return {piece, other}; }
};

struct Note {
  Place place;
  std::string message;
};

/// A member of the `data` object that reports and diagnostics give to programs.
using FindingDatum =
    std::variant<std::string, double, std::vector<std::string>, std::map<std::string, double, std::less<>>>;

struct Finding : ChainLink<Finding> {
  Code code = Code::PackageDirectory;
  Severity severity = Severity::Error;
  Place place;
  std::string message;
  /// Lines to go under the message. When the check ends they are moved into it, as Explanation::text lays them out.
  std::vector<std::string> details;
  std::vector<Note> notes;
  /// Their spans count from the finding's piece.
  std::vector<SimpleFix> fixes;
  std::vector<std::pair<std::string_view, FindingDatum>> data;
  /// The file does not parse, so what else is wrong with it is not worth saying yet.
  bool is_syntax_error = false;
  /// It only follows from an error in another file, which an editor shows in its place.
  bool is_echo = false;
  /// It is costly advice, which may be absent for a while. See Effort.
  bool can_be_postponed = false;
  /// What is wrong, for the fixes that take more than `fixes` can say.
  std::vector<Fault> faults;

  // The rest is for `validate`, whose report follows the published validator's.
  /// A generic code that is reported beside this one.
  std::optional<Code> twin;
  /// Reported against this path, with no line, rather than where the editor shows it.
  std::string filed_path;
  /// Reported at this place's line.
  std::optional<Place> filed_place;
  /// Overrides the code's own section.
  std::string_view section;
  /// The error only waits for an answer or a value that another finding asks for.
  bool is_dependent = false;

  /// A note with no place is dropped, so that the result of View::place_of can be passed as it is.
  Finding& note(std::optional<Place> where, std::string text);
  Finding& note(Span span, std::string text) { return note(Place{place.piece, span}, std::move(text)); }
  Finding& fix(std::string title, Span span, std::string text, FixSafety safety);
  /// Asks "Did you mean `name`?" and offers to write it over `span`. Does nothing for an empty name.
  Finding& suggest(std::string_view name, Span span);
  Finding& suggest(std::string_view name) { return suggest(name, place.span); }
  /// The name is not copied, so it must be a literal.
  Finding& with_data(std::string_view name, FindingDatum datum);
  Finding& because(Fault fault);
  /// Null when it has none of this type.
  template <typename Wanted>
  const Wanted* fault() const {
    for (const Fault& each : faults) {
      if (const auto* found = std::get_if<Wanted>(&each)) return found;
    }
    return nullptr;
  }
  Finding& also(Code generic);
  Finding& filed_under(std::string path);
};

/// Where a check reports. Spans count from the start of one piece.
class Findings {
 public:
  Findings(std::vector<Finding>& list, const Piece& piece) : list_(list), piece_(piece) {}

  /// The result is valid until the next finding is reported.
  template <typename... Args>
  [[gnu::cold]] Finding& report(Code code, Span span, fmt::format_string<Args...> message, Args&&... args) {
    return add(code, span, message, fmt::make_format_args(args...));
  }

  [[gnu::cold]] Finding& report(Code code, Span span, Explanation explanation);

  /// For findings on the piece of a place, or on a file, that the check has read.
  Findings on(const Place& place) const { return {list_, *place.piece}; }
  Findings on(const File& file) const;
  /// For findings on this piece that are not to be reported as they are.
  Findings into(std::vector<Finding>& list) const { return {list, piece_}; }
  Place place_at(Span span) const { return {&piece_, span}; }
  /// What the check has reported so far.
  std::span<Finding> reported() const { return list_; }
  void withdraw(const std::function<bool(const Finding&)>& is_unwanted);

 private:
  Finding& add(Code code, Span span, fmt::string_view message, fmt::format_args args);

  std::vector<Finding>& list_;
  const Piece& piece_;
};

}  // namespace opengdd
