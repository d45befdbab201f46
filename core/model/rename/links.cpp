#include "core/model/rename/links.hpp"

#include "core/model/chapters.hpp"
#include "core/model/occurrences.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/markup.hpp"
#include "core/syntax/visible_text.hpp"

namespace opengdd {
namespace {

/// As viewers give them: a second "Notes" is `notes-1`, and a heading in a comment does not count.
std::vector<std::string> numbered_anchors(std::string_view chapter) {
  const VisibleText visible(chapter);
  const std::string_view text = visible.text();
  std::vector<std::string> anchors;
  std::map<std::string, std::size_t> counts;
  for (const ChapterLine& line : lines_of(text)) {
    const auto heading = heading_of(text, line);
    if (!heading) continue;
    const std::string anchor = anchor_of(heading->title.in(text));
    const std::size_t twins = counts[anchor]++;
    anchors.push_back(twins == 0 ? anchor : fmt::format("{}-{}", anchor, twins));
  }
  return anchors;
}

bool is_in_heading(const File& file, const TextEdit& edit) {
  return std::ranges::any_of(occurrences_in(file, edit.span), [&](const Occurrence& name) {
    return name.is<names::Section>() && !name.use && name.span.covers(edit.span);
  });
}

std::string as_link_destination(std::string_view path) {
  std::string written;
  for (const char c : path) {
    const bool is_special = contains(" \t()<>%#?:`\\&\"'", c);
    written += is_special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return written;
}

std::string as_json_content(std::string_view text) {
  const std::string quoted = quote_json(text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

void follow_moved_path(const Design& design, const std::string& from, const std::string& to, Change& change) {
  for (const std::string& path : paths_at(design, from)) {
    for (const Occurrence& link : occurrences_of(design, names::File{path})) {
      if (!link.use) continue;
      // What stands around the path stays: a `./` before it, or a folder's `/` after it.
      const std::string_view written = link.span.in(link.file->text());
      const std::size_t plain = written.rfind(path);
      const std::string moved = to + path.substr(from.size());
      change.add(link.file->path, {plain == kNotFound ? link.span : Span::at(link.span.begin + plain, path.size()),
                                   link.use == Use::Prose ? as_link_destination(moved) : as_json_content(moved)});
    }
  }
}

void follow_headings(const Design& design, Change& change) {
  Change links;
  for (const auto& [path, edits] : change.edits) {
    const File& file = *design.contents(path);
    if (!is_chapter(file) ||
        std::ranges::none_of(edits, [&](const TextEdit& edit) { return is_in_heading(file, edit); }))
      continue;
    const std::vector<std::string> old = numbered_anchors(file.text());
    const std::vector<std::string> fresh = numbered_anchors(text_after(design, change, path));
    std::set<std::string_view> followed;
    for (std::size_t i = 0; i < std::min(old.size(), fresh.size()); ++i) {
      if (!followed.insert(old[i]).second || old[i] == fresh[i]) continue;
      for (const Occurrence& link : occurrences_of(design, names::Section{path, old[i]})) {
        if (link.use) links.add(link.file->path, {link.span, fresh[i]});
      }
    }
  }
  change.add(links);
}

}  // namespace opengdd
