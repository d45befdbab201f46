#include "core/format/prose/outline.hpp"

namespace opengdd {

std::set<std::string> anchors_with_authority_tags(const View& view, std::string_view chapter) {
  std::set<std::string> anchors;
  std::vector<const OutlineMark*> open_sections;
  for (const auto& mark : view.all(kOutlineMark, chapter)) {
    if (mark->level == 0) {
      for (const OutlineMark* section : open_sections) anchors.insert(section->anchor);
    } else {
      std::erase_if(open_sections, [&](const OutlineMark* section) { return section->level >= mark->level; });
      open_sections.push_back(&*mark);
    }
  }
  return anchors;
}

}  // namespace opengdd
