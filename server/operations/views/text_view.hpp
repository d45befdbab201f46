#pragma once

// The views of an editor that has only text to show them in. The server draws the lines, knows what each place in them
// is, and reads edited text back. It keeps nothing between two calls. See docs/requests.md.

#include <functional>

#include "core/model/edits/change.hpp"
#include "core/sheet/history.hpp"
#include "core/text/aligned_text.hpp"
#include "core/text/cancellation.hpp"
#include "protocol/wire/fields.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// All that a view is drawn from. A client only hands it back.
struct ViewState {
  enum class Kind : std::uint8_t { Table, Balance, Import, Eval };

  Kind kind = Kind::Table;
  /// A table's name, or a formula.
  std::string subject;
  std::string filter;
  std::string sort;
  std::set<std::string> locks;
  /// The finest step by which each number has been nudged, so that 1.9 does not become a count on reaching 2.
  std::map<std::string, double> steps;
  /// The sheet to import, or the chapter that has a `table` or `plot` line.
  std::string file;
  /// Of that line, among the chapter's.
  std::size_t index = 0;
  /// The sheet's, in base64.
  std::string bytes;
  bool prunes = false;
  WIRE(ViewState, kind | one_of("table|balance|import|eval"), subject | kOptional, filter | kOptional, sort | kOptional,
       locks | kOptional, steps | kOptional, file | kOptional, index | kOptional, bytes | kOptional,
       prunes | kOptional);
};

/// A part of one line. Lines count from 0, and columns are bytes.
struct ViewSpan {
  enum class Style : std::uint8_t { Heading, Name, Good, Bad, Faint, Error, Warning, Advice };

  std::size_t line = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  Style style = Style::Faint;
  std::string message;
  WIRE(ViewSpan, line, begin, end, style | one_of("heading|name|good|bad|faint|error|warning|advice"),
       message | kOptional | "Only of a mark, whose style is one of the last three.");
};

struct TextView {
  std::string title;
  std::string summary;
  std::string text;
  bool is_editable = false;
  std::vector<ViewSpan> highlights;
  std::vector<ViewSpan> marks;
  WIRE(TextView, title | "Views of one package with the same title share a buffer.",
       summary | "For a line that stays on screen.", text | "Each line ends in a line feed.", is_editable | kOptional,
       highlights, marks);

  /// Of those in `text`.
  std::size_t lines = 0;

  /// Control characters become spaces.
  void add_line(std::string_view line, std::optional<ViewSpan::Style> style = std::nullopt);
  /// A span of the line that was added last.
  void highlight(Span span, ViewSpan::Style style);
};

/// A line and a byte in it, both from 0.
using Cursor = std::pair<std::size_t, std::size_t>;

struct ViewAction {
  std::string action;
  std::optional<ViewState> view;
  std::optional<std::string> argument;
  std::size_t count = 1;
  Cursor cursor;
  std::string text;
  std::optional<std::string> base;
  std::string file;
  std::optional<std::string> bytes;
  bool is_confirmed = false;
  bool is_forced = false;
  WIRE(ViewAction, action, view | kOptional | "Without one, the cursor is in the request's file.", argument | kOptional,
       count | kOptional, cursor | kOptional, text | kOptional | "What the view's buffer holds.",
       base | kOptional | "The text as it was drawn, if it has been edited since.",
       file | kOptional | "The full path to import from or export to.", bytes | kOptional | "That file's, in base64.",
       is_confirmed | kOptional, is_forced | kOptional);

  std::string_view line_at(std::size_t line) const;
};

struct ViewPrompt {
  std::string label;
  std::string initial;
  std::vector<std::string> choices;
  WIRE(ViewPrompt, label, initial, choices | kOptional);
};

/// What a client is to do after an action.
struct ViewOutcome {
  std::optional<ViewPrompt> prompt;
  std::optional<std::string> question;
  std::optional<ViewState> view;
  std::optional<Cursor> cursor;
  std::string message;
  std::vector<ViewSpan> faults;
  bool is_written = false;
  std::optional<std::string> contents;
  std::vector<std::string> command;
  WIRE(ViewOutcome, prompt | kOptional | "Ask for a text, and repeat the action with it as `argument`.",
       question | kOptional | "On a yes, repeat the action with `isConfirmed`.", view | kOptional | "To draw and show.",
       cursor | kOptional, message | kOptional, faults | kOptional | "Marks in the edited text. Nothing was written.",
       is_written | kOptional | "The edit is to be saved, and holds all that was edited in the view.",
       contents | kOptional | "To write to the action's `file`, in base64.",
       command | kOptional | "The program's arguments that make the same export from the saved files.");

  Change change;
  std::optional<FileSpan> place;
  /// To choose from now on.
  std::optional<TypedPairs> answers;
};

struct ViewCompletion {
  std::size_t begin = 0;
  std::vector<std::string> items;
  std::optional<std::string> usual;
  WIRE(ViewCompletion, begin | "Each item replaces the bytes from here to the cursor, or all of an argument.", items,
       usual | kOptional | "The argument that the action takes when it is given none.");
};

/// What the views work with.
struct ViewContext {
  PackageFolder& folder;
  /// The one that the request names.
  const File& file;
  ImportHistory& imports;
  std::function<bool(const Finding&)> is_shown;
  Cancellation cancellation;

  /// Under the chosen answers.
  Design design = folder.shown();

  /// Where the action's cursor is in `file`. Nothing in a view.
  std::optional<std::size_t> offset_of(const ViewAction& action) const;
};

Result<TextView> draw_view(const ViewContext& context, const ViewState& view);
Result<ViewOutcome> act_in_view(const ViewContext& context, const ViewAction& action);
/// Completes the action's argument if it has one, and else the text before its cursor.
ViewCompletion complete_in_view(const ViewContext& context, const ViewAction& action);

}  // namespace opengdd
