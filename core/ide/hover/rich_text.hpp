#pragma once

#include <string>
#include <string_view>

namespace opengdd {

enum class Markup { Markdown, Plain };

/// Builds a hover. Whatever is passed in shows as itself: a package's text can never become a link, an image or HTML.
class RichText {
 public:
  explicit RichText(Markup markup) : markup_(markup) {}

  RichText& text(std::string_view text);
  RichText& strong(std::string_view text);
  RichText& code(std::string_view text);
  /// One of the program's own sentences, in which backticks mark code.
  RichText& sentence(std::string_view text);

  RichText& paragraph();
  RichText& item();
  /// An item for each of the first `most` of `things`, which `describe` fills in, and then a count of the rest.
  template <typename Range, typename Describe>
  RichText& items(const Range& things, Describe describe, std::size_t most = kMostItems) {
    std::size_t shown = 0;
    for (const auto& thing : things) {
      item();
      if (shown++ == most) return text("and " + std::to_string(things.size() - most) + " more");
      describe(thing);
    }
    return *this;
  }
  /// Lines in a fixed-width font, as a paragraph of their own.
  RichText& block(std::string_view lines);

  const std::string& str() const { return out_; }

 private:
  static constexpr std::size_t kMostItems = 20;

  Markup markup_;
  std::string out_;
  bool is_in_list_ = false;
};

}  // namespace opengdd
