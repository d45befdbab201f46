#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/text/cancellation.hpp"
#include "protocol/wire/schema.hpp"
#include "server/operations/package_loader.hpp"

namespace opengdd::mcp {

/// What a tool works with. The package is as the disk has it, with its errors and warnings.
struct Call {
  FileSystem& files;
  Terminal& terminal;
  PackageFolder& folder;
  const Cancellation& cancellation;
};

struct Tool {
  enum class Effect : std::uint8_t { Reads, Writes };

  std::string_view name;
  std::string_view description;
  Effect effect = Effect::Reads;
  wire::Json input_schema;
  wire::Json output_schema;
  /// A Failure is a refusal that says what to do next. Throws wire::BadInput.
  std::function<Result<wire::Json>(const Call&, const wire::Json& arguments)> run;

  /// The schemas follow from the function's own types.
  template <typename Arguments, typename Answer>
  static Tool of(std::string_view name, Effect effect, Result<Answer> (*function)(const Call&, const Arguments&),
                 std::string_view description) {
    return {name,
            description,
            effect,
            wire::schema_of<Arguments>(),
            wire::schema_of<Answer>(),
            [function](const Call& call, const wire::Json& arguments) {
              return function(call, wire::read<Arguments>(arguments)).map([](const Answer& answer) {
                return wire::write(answer);
              });
            }};
  }
};

std::vector<Tool> all_tools();

}  // namespace opengdd::mcp
