#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

/// A piece of the data that the page's script reads, as JSON. Its shapes are those of web/data.ts.
class PageJson {
 public:
  using Member = std::pair<std::string_view, PageJson>;

  PageJson() = default;
  PageJson(std::string_view text);
  PageJson(const std::string& text) : PageJson(std::string_view(text)) {}
  PageJson(const char* text) : PageJson(std::string_view(text)) {}
  PageJson(double number);
  PageJson(std::size_t count) : json_(std::to_string(count)) {}
  PageJson(bool flag) : json_(flag ? "true" : "false") {}
  PageJson(const Range& range) : PageJson(list({range.low, range.high})) {}
  template <typename Held>
  PageJson(const std::optional<Held>& held) : PageJson(held ? PageJson(*held) : PageJson()) {}

  /// Without the members that are null.
  static PageJson object(std::span<const Member> members);
  static PageJson object(std::initializer_list<Member> members) { return object({members.begin(), members.size()}); }
  static PageJson list(const std::vector<PageJson>& items) { return list(items, std::identity()); }
  template <typename Items, typename Describe>
  static PageJson list(const Items& items, Describe describe) {
    PageJson made;
    made.json_ = "[";
    for (const auto& item : items) made.json_.append(PageJson(std::invoke(describe, item)).json_).push_back(',');
    made.close(']');
    return made;
  }

  /// Without its notes.
  static PageJson of(const Value& value);
  /// The same, with the names in its texts in backticks, as a chapter would cite them.
  static PageJson of_prose(const View& view, const Value& value);
  static PageJson of_prose(const View& view, std::string_view text);

  const std::string& text() const { return json_; }

 private:
  static PageJson of(const Value& value, const std::function<PageJson(std::string_view text)>& describe_text);
  void add_member(std::string_view name, const PageJson& member);
  void close(char bracket);

  std::string json_ = "null";
};

}  // namespace opengdd
