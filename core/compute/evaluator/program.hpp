#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/compute/evaluator/operand.hpp"
#include "core/compute/formulas.hpp"
#include "core/model/columns.hpp"

namespace opengdd::evaluator {

class Machine;
struct Definition;

/// A node of a compiled formula.
struct Code {
  enum class Form : std::uint8_t {
    Constant,
    Local,
    /// The one cell of `definition`.
    Read,
    /// `children[0].member`
    Member,
    /// Of `definition`.
    Call,
    /// The source, and then the test and the sort key, each of which may have no `run`.
    List,
    /// Anything else: see `syntax()` and `builtin()`.
    Other,
  };
  using Run = Operand (*)(Machine&, const Code&);

  Run run = nullptr;
  Form form = Form::Other;
  /// As a later operand of an Arithmetic node.
  char joined_by = 0;
  /// The local that it reads or sets.
  std::uint32_t slot = 0;
  /// The steps that one run takes, without the items, cells and calls that it computes.
  std::uint32_t cost = 1;
  /// Of the longest way down from it, in nodes.
  std::uint32_t height = 1;
  /// A Member's is that of the record that it last met.
  mutable Definition* definition = nullptr;
  std::vector<Code> children;
  Operand constant;
  std::string member;
  const FormulaLine* line = nullptr;
  NodeId node = 0;

  const FormulaNode& syntax() const { return line->syntax[node]; }
  const BuiltinFunction* builtin() const { return form == Form::Other ? line->meanings[node].builtin : nullptr; }
  bool calls(Builtin function) const { return builtin() != nullptr && builtin()->id == function; }
  /// Its text, for a message.
  std::string words() const { return shortened(line->syntax.words_of(syntax().span)); }
};

/// A cell for each row. They stay in place, and only the pages that are used take memory.
class Cells {
 public:
  Operand& operator[](std::uint32_t row) {
    const std::size_t page = row / kPageSize;
    return (page < pages_.size() && pages_[page] ? *pages_[page] : add_page(page))[row % kPageSize];
  }

 private:
  static constexpr std::size_t kPageSize = 16;
  using Page = std::array<Operand, kPageSize>;

  Page& add_page(std::size_t page);

  std::vector<std::unique_ptr<Page>> pages_;
};

/// The records of a collection, or the items of one of its list fields, numbered as they are met.
struct RowSet {
  struct Row {
    /// For an item, its number from 1.
    std::string id;
    /// For an item, the address of its list.
    std::string list;
    /// Nothing until it is needed.
    std::optional<Value> fields;
  };

  std::uint32_t index = 0;
  /// One of FormulaType::owners.
  std::string owner;
  std::deque<Row> rows;
  std::unordered_map<std::string_view, std::uint32_t> by_id;
  /// The List of all its records, once it is needed.
  Operand all;
  /// Null for a name that is no member.
  std::map<std::string, Definition*, std::less<>> members;

  bool is_collection() const { return !contains(owner, "."); }
  /// The record need not exist.
  std::uint32_t row_of(std::string_view id);
  std::string address_of(std::uint32_t row) const;
};

/// The rows that hold each value of a field, in the order of their ids.
struct Groups {
  /// Every value is like it. Unset where they are not, so that the groups cannot be used.
  Operand like;
  std::unordered_map<double, Operand> lists;
};

/// Something that has cells, which each build fills in.
struct Definition {
  enum class Kind : std::uint8_t {
    /// A key, a figure, or one record's field as a rule names it.
    Global,
    /// A field or a column, with a cell for each row.
    Member,
    Function,
    /// A check, a view, what was asked, or a total that is the same wherever it is met.
    Line,
  };

  Kind kind = Kind::Line;
  std::uint32_t id = 0;
  std::string name;
  /// Its formula, if it has one.
  const FormulaLine* line = nullptr;
  /// Null until it is compiled. A view has its lists, and then its expressions.
  std::unique_ptr<std::vector<Code>> code;

  // For a Member.
  RowSet* rows = nullptr;
  const FieldSpec* spec = nullptr;
  /// A build may compute some of its cells by tuning.json's rules.
  bool has_rules = false;
  /// What the records hold, which all builds share.
  Cells written;
  std::optional<Groups> groups;

  /// What it may read, and what may read it, as far as they are explored.
  std::optional<std::vector<Definition*>> inputs;
  std::vector<Definition*> readers;
  /// By id, whether each of the first `explored` definitions depends on it.
  std::vector<bool> followers;
  std::size_t explored = 0;

  /// For a Member, the address of that cell.
  std::string name_at(std::uint32_t row) const {
    return rows == nullptr ? name : owned_name(rows->address_of(row), name);
  }
};

/// The formulas of a design, compiled as they are needed, and its records, read as they are needed. Nothing here
/// depends on a scenario, so all builds share it.
class Program {
 public:
  explicit Program(const View& view) : formulas_(view) { add(Definition::Kind::Line, {}, nullptr); }

  const View& view() const { return formulas_.view(); }
  Formulas& formulas() { return formulas_; }

  Definition& definition(std::uint32_t id) { return definitions_[id]; }
  Definition& global(std::string_view name);
  Definition& function(std::string_view name);
  /// Null when the rows have no such field or column.
  Definition* member(RowSet& rows, std::string_view name);
  /// The field of a record's address, and the record's row. Null for any other name.
  std::pair<Definition*, std::uint32_t> field_at(std::string_view address);
  Definition& of_line(const FormulaLine& line);
  Definition& add(Definition::Kind kind, std::string name, const FormulaLine* line);
  const FormulaLine& ask(std::string_view text, std::string_view collection);
  /// Of one whose line is sound.
  const std::vector<Code>& code_of(Definition& definition);

  // records.cpp
  RowSet& rows(std::string_view owner);
  RowSet& rows_of(const Operand& record) { return row_sets_[record.owner]; }
  Operand record(std::string_view collection, std::string_view id);
  /// `spend` hears of the work before it is done.
  const Operand& all_records(RowSet& rows, const std::function<void(std::size_t)>& spend) const;
  const Value& fields_of(RowSet& rows, std::uint32_t row) const;
  const Operand& written(Definition& field, std::uint32_t row);
  Operand text(std::string_view text);
  const std::string& text_of(const Operand& text) const { return texts_[text.index()]; }

  // dependencies.cpp
  /// Whether `reader` is `input`, or may read it, however indirectly.
  bool depends_on(Definition& reader, Definition& input);
  /// Those that it depends on, without itself.
  std::vector<Definition*> all_inputs_of(Definition& reader);

 private:
  Operand read_field(Definition& field, std::uint32_t row);
  Operand absent_field(Definition& field, std::uint32_t row) const;
  Operand read_value(Definition& field, const Value& value);
  Operand read_list(Definition& field, std::uint32_t row, const Value& list);

  void explore(Definition& root);
  std::vector<Definition*> direct_inputs_of(Definition& reader);
  void add_inputs(const Code& code, std::vector<Definition*>& inputs);

  Formulas formulas_;
  /// The first stands for `r[x]`, which may read any member.
  std::deque<Definition> definitions_;
  std::map<std::string, Definition*, std::less<>> globals_;
  std::map<std::string, Definition*, std::less<>> functions_;
  std::map<const FormulaLine*, Definition*> lines_;
  std::map<std::pair<std::string, std::string>, FormulaLine> asked_;
  std::deque<RowSet> row_sets_;
  std::map<std::string_view, RowSet*> row_sets_by_owner_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, std::uint32_t> text_indices_;
  std::size_t explored_ = 0;
};

/// compiler.cpp
std::vector<Code> compile(Program& program, const FormulaLine& line);

}  // namespace opengdd::evaluator
