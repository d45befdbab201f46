#pragma once

#include <string>
#include <string_view>

#include "core/text/strings.hpp"

namespace opengdd {

/// Illustrated is Markdown for a reader that also shows pictures.
enum class Markup { Markdown, Illustrated, Plain };

/// The one writer of Markdown, or of the same document as plain text. A package's text that is passed in can never
/// become a link, an image, a heading or HTML.
class RichText {
 public:
  /// Each piece of text is cut to `most_bytes`. The default suits a hover.
  explicit RichText(Markup markup, std::size_t most_bytes = kMostHoverBytes)
      : markup_(markup), most_bytes_(most_bytes) {}

  // These add to the current line.

  /// Shows every character as itself.
  RichText& text(std::string_view text);
  RichText& strong(std::string_view text);
  RichText& code(std::string_view text);
  /// One of the program's own sentences, in which backticks mark code.
  RichText& sentence(std::string_view text);
  /// A whole line of a designer's Markdown. It keeps its inline code and emphasis, and so reads well unrendered too.
  RichText& prose(std::string_view markdown);

  // These start a block.

  RichText& paragraph();
  RichText& heading(std::size_t level);
  /// `depth` counts the items that it is nested in.
  RichText& item(std::size_t depth = 0);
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
  /// Lines in a fixed-width font.
  RichText& block(std::string_view lines) { return drawing(shortened(lines, most_bytes_)); }
  /// The same for the program's own lines, which are not cut.
  RichText& drawing(std::string_view lines);
  /// The program's own SVG, if `shows_pictures`.
  RichText& picture(std::string_view svg);
  bool shows_pictures() const { return markup_ == Markup::Illustrated; }
  /// Lines of `prose`, in a blockquote.
  RichText& quote(std::string_view markdown);

  /// Without a final line break.
  const std::string& str() const { return out_; }

 private:
  static constexpr std::size_t kMostItems = 20;
  static constexpr std::size_t kMostHoverBytes = 2000;

  enum class Emphasis { Escaped, Kept };

  RichText& start_line(std::string_view margin);
  bool is_at_line_start() const { return out_.size() == line_start_; }
  bool needs_escape(std::string_view rest, Emphasis emphasis) const;
  void append_escaped(std::string_view text, Emphasis emphasis);

  Markup markup_;
  std::size_t most_bytes_;
  std::string out_;
  /// Where the current line's text starts, after its markers.
  std::size_t line_start_ = 0;
  bool is_in_list_ = false;
};

}  // namespace opengdd
