#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/compute/line_scopes.hpp"

namespace opengdd {

/// Writes the lines of one record as plain arithmetic over addresses, with its links and sums followed, for those who
/// reason about all builds at once. It gives the same bits as a Build.
class FlatLines {
 public:
  enum class Columns : std::uint8_t { WrittenOut, Named };
  /// Whether a number that is not open stays a name. One that does not is written in as it stands.
  using IsVariable = bool (*)(const Quantity&);

  FlatLines(const View& view, const Record& record, Columns columns, IsVariable is_variable);

  // Each is nothing when the line has no result for this record in any build, or is too long to write out.
  const std::optional<Expr>& column(std::size_t index);
  std::optional<Relation> check(const RecordLine& line);

  /// What the variables so far stand for. A named column has the address that a field would.
  const std::vector<std::string>& addresses() const { return addresses_; }

 private:
  std::optional<Expr> side_of(const RecordLine& line, const Expr& side, LineScopes& scopes);
  std::optional<Expr> input_of(const LineInput& input, const std::string& name, LineScopes& scopes);
  std::optional<Expr> sum_of(const LineScopes::Field& list, const LineInput& sum, LineScopes& scopes);
  std::optional<Expr> quantity(const std::string& address);
  Expr variable(const std::string& address);

  const View& view_;
  const Record& record_;
  Columns style_;
  IsVariable is_variable_;
  std::map<std::size_t, std::optional<Expr>> columns_;
  std::vector<std::string> addresses_;
  std::map<std::string, std::size_t> variables_;
};

/// A check of one record as a rule over keys and record fields, so that what proves or solves rules can take it too.
/// It has no mentions, so only `Build::judge` can put it into words. Nothing as for FlatLines.
std::optional<Rule> as_rule(const View& view, const Record& record, const RecordLine& check);

}  // namespace opengdd
