#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/collections/schema.hpp"
#include "core/syntax/formula.hpp"
#include "core/syntax/formula_functions.hpp"

namespace opengdd {

// A formula with its names resolved. Every span counts from the start of the formula's own text.
// Formulas are this project's own, and other tools pass over them.

constexpr std::string_view kColumnsField = "_columns";
constexpr std::string_view kChecksField = "_checks";
constexpr std::size_t kMostColumns = 200;
constexpr std::size_t kMostChecks = 2000;

/// What is known of a value before it is computed.
struct FormulaType {
  enum class Kind : std::uint8_t {
    /// As for a parameter of a function that nothing calls, or after a fault.
    Unknown,
    Number,
    Truth,
    Text,
    /// Or an item of a list field.
    Record,
    List,
    /// A field that no schema describes.
    FreeForm,
    /// One kind here, and another there.
    Mixed,
  };

  Kind kind = Kind::Unknown;
  bool is_roll = false;
  /// Sorted. For a record or a list of them, what the full ids of their fields start with: a collection, or
  /// `<collection>.<list field>`. A list of numbers has none. For a text, the full id of its field.
  std::vector<std::string> owners;
  /// Sorted. The rolled figures, columns and calls that it is made of, as its own line writes them. The evaluator finds
  /// those that are reached in other ways.
  std::vector<std::string> rolls;

  bool operator==(const FormulaType&) const = default;
};

/// "a number", "a list" and so on.
std::string_view words_for(FormulaType::Kind kind);
/// "combines the roll `hit` with itself, …", with how to write each reading.
std::string two_readings_of(std::string_view roll);

/// A name that holds only inside one formula: `this`, a parameter, an item of a list, or the word of a `with`.
struct FormulaLocal {
  /// Empty for an item without a name, and for the record of a column or check. Their fields and columns are in scope.
  std::string name;
  Span declared;
  /// Where it is in scope.
  Span scope;
  FormulaType type;

  bool operator==(const FormulaLocal&) const = default;
};

constexpr std::uint32_t kNoLocal = UINT32_MAX;

/// What one word of a formula, or one part of a dotted name, stands for.
struct FormulaMention {
  /// A column that a schema declares is a Field here, and a figure that tuning.json declares is a Key.
  enum class Kind : std::uint8_t { Local, Field, Column, Key, Figure, Function, Builtin, Collection, Record };

  Kind kind = Kind::Local;
  Span span;
  /// Its full id, which need not exist if the line has a fault there.
  std::string id;
  /// An index into FormulaLine::locals: the local itself, or the one whose field or column is named bare.
  std::uint32_t local = kNoLocal;
  /// Of the name up to and with this part.
  FormulaType type;

  bool operator==(const FormulaMention&) const = default;
};

/// One reading of a dotted name: where it starts, and the members that follow.
struct FormulaPath {
  enum class Start : std::uint8_t { Local, Global, Collection, Record };

  Start start = Start::Local;
  std::uint32_t local = kNoLocal;
  /// Of a key or a figure, a collection, or a record.
  std::string id;
  std::vector<std::string> members;

  bool operator==(const FormulaPath&) const = default;
};

/// What the resolver has found for one node.
struct NodeMeaning {
  FormulaType type;
  /// For a Name, or what a Binding supposes. There are several where a local's type is not known: the first whose
  /// members that local has counts, or else the last.
  std::vector<FormulaPath> paths;
  /// The local that a Binding makes, or the item of what is read as a list.
  std::uint32_t local = kNoLocal;
  /// For a Call. Null for one of the package's own functions.
  const BuiltinFunction* builtin = nullptr;

  bool operator==(const NodeMeaning&) const = default;
};

struct FormulaFault {
  Span span;
  /// Follows the line's name, as in "reads `tiem`, which is no field or column here".
  std::string message;
  /// What was probably meant at `span`.
  std::string suggestion;
  /// What to write over `span`, where only one thing can be meant.
  std::string correction;
  /// It only follows from an error in another file, and so is not reported.
  bool is_echo = false;

  bool operator==(const FormulaFault&) const = default;
};

/// A column, a check, or a line of a `formulas` fence.
struct FormulaLine {
  /// Empty for a view.
  std::string name;
  /// That of a line which is about each record.
  std::string collection;
  /// Expression stands for a column, or for what `eval` is asked.
  FormulaRole role = FormulaRole::Expression;
  FormulaSyntax syntax;
  /// One for each of the syntax's nodes.
  std::vector<NodeMeaning> meanings;
  /// The record or the parameters come first.
  std::vector<FormulaLocal> locals;
  /// In the order of the text, without the line's own name.
  std::vector<FormulaMention> mentions;
  std::vector<FormulaFault> faults;
  /// Why it gives nothing at all, as a sentence without its full stop. Empty when it is sound.
  std::string fault;

  const std::string& text() const { return syntax.text; }
  bool is_sound() const { return fault.empty(); }
  bool is_view() const { return role == FormulaRole::Table || role == FormulaRole::Plot; }
  /// Unknown after an error of syntax.
  FormulaType result_type() const { return syntax.error ? FormulaType() : meanings[syntax.results.front()].type; }
  /// Its first result on one line, without comments. Empty where none could be read.
  std::string result_words() const { return syntax.results.empty() ? "" : syntax.words_of(syntax.results.front()); }
  /// What a message calls it: its name in quotation marks, or else "This line".
  std::string title() const;
  bool operator==(const FormulaLine&) const = default;
};

/// A field or a column, as a formula can name it after a dot.
struct FormulaMember {
  std::string name;
  /// Null unless a schema declares it.
  const FieldSpec* spec = nullptr;
  bool is_column = false;
};

// `owner` is one of FormulaType::owners.
std::optional<FormulaMember> find_member(const View& view, std::string_view owner, std::string_view name);
/// The fields of the schema, and then the other columns.
std::vector<FormulaMember> members_of(const View& view, std::string_view owner);

}  // namespace opengdd
