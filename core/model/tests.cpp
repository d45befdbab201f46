#include "core/model/tests.hpp"

#include "core/syntax/chapter.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {

std::optional<Test> find_test(const View& view, const names::Test& name) {
  const auto declared = view.all(kTest, name.id);
  if (declared.empty()) return std::nullopt;
  const Place place = view.place_of(declared.front());
  const std::string_view text = place.piece->text();
  const auto block = test_block_of(text, lines_of(text));
  Test test{.name = name.id, .title = block->title.in(text), .place = place};
  if (block->body) {
    test.storage = std::make_shared<JsonDocument>(parse_json(text.substr(0, block->body->end), block->body->begin));
    test.body = Value(test.storage->root, place);
  }
  return test;
}

}  // namespace opengdd
