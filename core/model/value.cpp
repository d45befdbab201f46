#include "core/model/value.hpp"

namespace opengdd {

Value Value::of_file(const View& view, std::string_view path) {
  const File* file = view.contents(path);
  return file == nullptr ? Value() : Value(file->json().root, {&file->head, {}});
}

std::vector<Value> Value::items() const { return wrapped(json_->elements()); }

std::vector<Value> Value::members() const {
  std::vector<Value> values = members_and_notes();
  std::erase_if(values, [](const Value& member) { return is_annotation(*member.json_); });
  return values;
}

std::vector<Value> Value::members_and_notes() const { return wrapped(json_->members()); }

std::vector<Value> Value::wrapped(std::span<const JsonValue> children) const {
  std::vector<Value> values;
  values.reserve(children.size());
  for (const JsonValue& child : children) values.emplace_back(child, origin_);
  return values;
}

}  // namespace opengdd
