#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lsp {

constexpr std::size_t kMostMessageBytes = std::size_t{64} * 1024 * 1024;

/// A message's body, or why a stretch of input was passed over.
struct Frame {
  std::string body;
  std::string problem;
};

/// Cuts a stream of bytes into messages. After malformed input it resumes at the next `Content-Length`.
/// It never holds more than one message, and keeps nothing of one that is too large.
class FrameReader {
 public:
  void feed(std::string_view bytes);
  /// Nothing when more input is needed.
  std::optional<Frame> next();

 private:
  std::optional<Frame> read_header();
  std::string_view unread() const { return std::string_view(buffer_).substr(consumed_); }

  std::string buffer_;
  std::size_t consumed_ = 0;
  std::optional<std::size_t> body_size_;
  std::size_t bytes_to_skip_ = 0;
};

/// The same for messages that each end at a line break, as MCP's do. Blank lines are passed over.
class LineReader {
 public:
  void feed(std::string_view bytes);
  std::vector<Frame> take() { return std::exchange(frames_, {}); }

 private:
  std::string line_;
  bool is_too_long_ = false;
  std::vector<Frame> frames_;
};

std::string framed(std::string_view body);

}  // namespace lsp
