#pragma once

#include <initializer_list>
#include <string>

#include "core/syntax/chapter.hpp"

namespace opengdd {

/// A stretch of a chapter's prose, as a Markdown viewer reads it.
struct Inline {
  enum class Kind : std::uint8_t {
    /// Running text, a link's included, within one line.
    Words,
    Code,
    /// A run of backticks that nothing closes.
    StrayBackticks,
    /// Where a link, an image or a link definition leads.
    Destination,
    /// The same after a bracket that touches a word, as in `damage[tier](base.value)`, which is likely a formula.
    GluedDestination,
    HtmlTag,
    /// `{#id}`, `{: #id}` or a final `^id`.
    Id,
    /// A comment, formula, web address, entity, footnote mark, label or image description, or indented code.
    Other,
  };

  Kind kind = Kind::Words;
  Span span;
  /// Code, a destination or an id without the marks around it.
  Span content;
};

/// The parts of a block's prose, in order. `code` is its code_spans.
std::vector<Inline> inlines_of(std::string_view text, const std::vector<ChapterLine>& lines,
                               const std::vector<CodeSpan>& code);

/// The values, without their quotation marks, of those attributes of an HTML tag that have one of these names.
std::vector<std::string_view> html_attributes(std::string_view tag, std::initializer_list<std::string_view> names);

/// With each backslash escape and entity as its character. Of the named entities, only those for `&`, quotation marks,
/// a space and accented letters are known, and the rest are dropped.
std::string without_escapes(std::string_view markdown);
/// The same for where a link leads, whose `%20` is a space too.
std::string with_link_escapes_decoded(std::string_view written);

}  // namespace opengdd
