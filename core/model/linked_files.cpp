#include "core/model/linked_files.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/model/chapters.hpp"
#include "core/model/direction.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/visible_text.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Only a block with one of these can hold a link.
constexpr std::string_view kLinkMarks = "]<";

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
  if (text.find_first_of(kLinkMarks) == kNotFound) return links;
  const VisibleText visible(text);
  for (std::size_t mark = text.find_first_of(kLinkMarks); mark != kNotFound;) {
    const Span block = block_at(chapter, mark + 1);
    for (const Occurrence& link : occurrences_in(chapter, block)) {
      const auto* file = link.as<names::File>();
      if (file != nullptr && !link.span.empty() && !visible.hides(link.span.begin))
        links.push_back({without_escapes(link.span.in(text)), file->id, {&chapter, link.span}});
    }
    mark = text.find_first_of(kLinkMarks, std::max<std::size_t>(block.end, mark + 1));
  }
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
