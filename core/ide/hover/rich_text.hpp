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
  /// Lines in a fixed-width font, as a paragraph of their own.
  RichText& block(std::string_view lines);

  const std::string& str() const { return out_; }

 private:
  Markup markup_;
  std::string out_;
  bool is_in_list_ = false;
};

}  // namespace opengdd
