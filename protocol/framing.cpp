#include "protocol/framing.hpp"

#include <algorithm>
#include <charconv>

namespace lsp {
namespace {

constexpr std::size_t kMostHeaderBytes = 4096;
constexpr std::string_view kLengthField = "content-length:";

/// Just past the empty line that ends the header. Bare line feeds are accepted too.
std::size_t header_end(std::string_view text) {
  for (std::size_t feed = text.find('\n'); feed != std::string_view::npos; feed = text.find('\n', feed + 1)) {
    if (text.substr(feed + 1).starts_with('\n')) return feed + 2;
    if (text.substr(feed + 1).starts_with("\r\n")) return feed + 3;
  }
  return std::string_view::npos;
}

std::optional<std::size_t> content_length(std::string_view header) {
  const auto same_letter = [](char written, char wanted) {
    return written == wanted || (written >= 'A' && written + ('a' - 'A') == wanted);
  };
  const auto field = static_cast<std::size_t>(
      std::find_end(header.begin(), header.end(), kLengthField.begin(), kLengthField.end(), same_letter) -
      header.begin());
  if (field == header.size()) return std::nullopt;
  std::string_view digits = header.substr(field + kLengthField.size());
  digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of(" \t")));
  std::size_t length = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  return parsed.ec == std::errc() ? std::optional(length) : std::nullopt;
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  const std::size_t skipped = std::min(bytes_to_skip_, bytes.size());
  bytes_to_skip_ -= skipped;
  buffer_.erase(0, consumed_).append(bytes.substr(skipped));
  consumed_ = 0;
}

std::optional<Frame> FrameReader::next() {
  if (!body_size_) {
    if (auto refusal = read_header()) return refusal;
  }
  if (!body_size_ || unread().size() < *body_size_) return std::nullopt;
  Frame frame{std::string(unread().substr(0, *body_size_)), ""};
  consumed_ += *body_size_;
  body_size_.reset();
  if (frame.body.size() > kMostHeaderBytes) {
    buffer_ = std::string(unread());
    buffer_.shrink_to_fit();
    consumed_ = 0;
  }
  return frame;
}

std::optional<Frame> FrameReader::read_header() {
  const std::size_t end = header_end(unread());
  if (end == std::string_view::npos) {
    // Only the tail can be the start of a real header.
    if (unread().size() > kMostHeaderBytes) consumed_ = buffer_.size() - kMostHeaderBytes;
    return std::nullopt;
  }
  const auto length = content_length(unread().substr(0, end));
  consumed_ += end;
  if (!length) return Frame{"", "A message's header has no valid Content-Length."};
  if (*length <= kMostMessageBytes) {
    body_size_ = length;
    return std::nullopt;
  }
  const std::size_t present = std::min(*length, unread().size());
  consumed_ += present;
  bytes_to_skip_ = *length - present;
  return Frame{"", "A message of " + std::to_string(*length) + " bytes was skipped: the limit is 64 MiB."};
}

void LineReader::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    line_.append(bytes.substr(0, end));
    is_too_long_ = is_too_long_ || line_.size() > kMostMessageBytes;
    if (is_too_long_) line_.clear();
    if (end == std::string_view::npos) return;
    if (std::exchange(is_too_long_, false)) frames_.push_back({"", "A message was skipped: the limit is 64 MiB."});
    if (line_.find_first_not_of(" \t\r") != std::string::npos) frames_.push_back({std::move(line_), ""});
    line_.clear();
    bytes.remove_prefix(end + 1);
  }
}

std::string framed(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

}  // namespace lsp
