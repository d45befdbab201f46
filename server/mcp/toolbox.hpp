#pragma once

#include <string>
#include <vector>

#include "server/mcp/tool.hpp"

namespace opengdd::mcp {

/// Does what all tools share. It keeps the package between calls, and brings it up to date before each.
class Toolbox {
 public:
  Toolbox(FileSystem& files, Terminal& terminal, std::string root, bool is_read_only);

  /// As `tools/list` has them.
  wire::Json list() const;
  /// The result of `tools/call`. Throws an lsp::ResponseError when there is no such tool.
  wire::Json call(const std::string& name, const wire::Json& arguments, const Cancellation& cancellation);
  /// After a fault, which may have left its index half changed.
  void forget_package();

 private:
  Result<PackageFolder*> current_package();
  Result<wire::Json> answer(const Tool& tool, const wire::Json& arguments, const Cancellation& cancellation);

  PackageLoader loader_;
  std::string root_;
  bool is_read_only_;
  std::vector<Tool> tools_;
  PackageFolder* folder_ = nullptr;
};

}  // namespace opengdd::mcp
