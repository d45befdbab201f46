#include "core/model/linked_files.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "core/model/direction.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/visible_text.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The values of an HTML tag's `href` and `src`, and the first address of its `srcset`.
std::vector<std::string_view> addresses_in_tag(std::string_view tag) {
  std::vector<std::string_view> addresses = html_attributes(tag, {"href", "src"});
  for (const std::string_view set : html_attributes(tag, {"srcset"}))
    addresses.push_back(before(before(trim(set), ','), ' '));
  return addresses;
}

void add_links_in_html(const File& chapter, const VisibleText& visible, std::vector<LinkedFile>& links) {
  const std::string_view text = visible.text();
  if (!contains(text, "<")) return;
  const std::vector<ChapterLine> lines = lines_of(text);
  for (const Inline& part : inlines_of(text, lines, code_spans(text, lines))) {
    if (part.kind != Inline::Kind::HtmlTag) continue;
    for (const std::string_view address : addresses_in_tag(part.span.in(text))) {
      const std::string written(before(before(without_escapes(address), '#'), '?'));
      const auto path = normalized_path(with_link_escapes_decoded(written));
      if (path && !path->empty() && !contains(written, ":"))
        links.push_back({written, *path, {&chapter, visible.to_source(part.span)}});
    }
  }
}

/// §9.9: any borrowing or anti-reference may have one.
void add_images_in(const Value& value, std::vector<LinkedFile>& images) {
  if (const Value image = value["image"]; image.is_text())
    images.push_back({image.text(), image.text(), FileSpan::of(image.place())});
  for (const Value& inner : value.parts()) add_images_in(inner, images);
}

}  // namespace

std::vector<LinkedFile> files_linked_from(const File& chapter) {
  const std::string_view text = chapter.text();
  std::vector<LinkedFile> links;
  if (!contains(text, "]") && !contains(text, "<")) return links;
  const VisibleText visible(text);
  for (std::size_t bracket = text.find(']'); bracket != kNotFound;) {
    const Span block = block_at(chapter, bracket + 1);
    for (const Occurrence& link : occurrences_in(chapter, block)) {
      const auto* file = link.as<names::File>();
      if (file != nullptr && !link.span.empty() && !visible.hides(link.span.begin))
        links.push_back({without_escapes(link.span.in(text)), file->id, {&chapter, link.span}});
    }
    bracket = text.find(']', std::max<std::size_t>(block.end, bracket + 1));
  }
  add_links_in_html(chapter, visible, links);
  return links;
}

std::string picture_type_of(std::string_view path) {
  std::string extension = ascii_lower(after_last(path, '.'));
  if (extension == "jpg") return "jpeg";
  if (extension == "svg") return "svg+xml";
  return is_one_of(extension, {"png", "jpeg", "gif", "webp", "avif", "bmp"}) ? extension : "";
}

std::vector<LinkedFile> pictures_of(const Design& design) {
  std::vector<LinkedFile> pictures;
  for (const File* chapter : chapters_of(design)) {
    for (LinkedFile& link : files_linked_from(*chapter)) {
      if (!picture_type_of(link.path).empty()) pictures.push_back(std::move(link));
    }
  }
  add_images_in(direction_of(design), pictures);
  std::set<std::string> seen;
  std::erase_if(pictures, [&](const LinkedFile& each) { return !seen.insert(each.path).second; });
  return pictures;
}

}  // namespace opengdd
