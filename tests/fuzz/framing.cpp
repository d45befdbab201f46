// Any bytes on the wire, however they are cut up, give frames that can be answered.

#include "protocol/message.hpp"
#include "protocol/uri.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

std::vector<lsp::Frame> frames_in(std::string_view bytes, std::size_t chunk_size) {
  lsp::FrameReader reader;
  std::vector<lsp::Frame> frames;
  for (std::size_t offset = 0; offset < bytes.size(); offset += chunk_size) {
    reader.feed(bytes.substr(offset, chunk_size));
    while (auto frame = reader.next()) frames.push_back(std::move(*frame));
  }
  return frames;
}

void answer(lsp::Frame frame) {
  const lsp::Message message = lsp::parse_message(std::move(frame));
  auto replies = frames_in(lsp::result_text(message.id, message.payload), 64);
  expect(replies.size() == 1, "a reply is one frame");
  expect(lsp::parse_message(std::move(replies.front())).id == message.id, "a reply keeps the id");
  if (const auto path = lsp::path_of_uri(message.method, false)) {
    expect(lsp::path_of_uri(lsp::uri_of_path(*path), false) == path, "a path survives being spelled as a URI");
  }
}

}  // namespace

void fuzz(std::string bytes) {
  const std::vector<lsp::Frame> whole = frames_in(bytes, bytes.size());
  const auto same = [](const lsp::Frame& a, const lsp::Frame& b) { return a.body == b.body && a.problem == b.problem; };
  expect(std::ranges::equal(whole, frames_in(bytes, 1 + bytes.size() % 7), same), "chunks do not change the frames");
  for (const lsp::Frame& frame : whole) answer(frame);
  answer({std::move(bytes), ""});
}
