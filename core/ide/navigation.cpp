#include "core/ide/navigation.hpp"

#include "core/ide/formulas/cursor.hpp"
#include "core/model/occurrences.hpp"

namespace opengdd {
namespace {

/// An owner when the cursor is on its part of an address, and otherwise what the whole address stands for.
std::optional<Occurrence> subject_at(const File& file, std::size_t offset) {
  auto whole = address_at(file, offset);
  const auto part = part_at(file, offset);
  if (!whole || !part) return whole;
  const bool is_on_owner = part->span.touches(offset) && part->span != whole->span;
  return is_on_owner || (!whole->resolves && part->span == whole->span) ? part : whole;
}

}  // namespace

std::optional<FileSpan> definition_at(const Design& design, const File& file, std::size_t offset) {
  if (const auto places = places_of_local(design, file, offset); !places.empty()) return places.front();
  auto subject = subject_at(file, offset);
  if (subject && subject->is<names::FieldValue>() && !subject->use) {
    if (const auto field = part_at(file, offset); field && field->resolves) subject = field;
  }
  return subject ? home_of(design, subject->name) : std::nullopt;
}

std::vector<Mention> mentions_at(const Design& design, const File& file, std::size_t offset) {
  std::vector<Mention> mentions;
  for (const FileSpan& place : places_of_local(design, file, offset)) mentions.push_back({place, mentions.empty()});
  const auto subject = subject_at(file, offset);
  if (!subject || !mentions.empty()) return mentions;
  const auto chief = is_declared_by_use(subject->name) ? home_of(design, subject->name) : std::nullopt;
  for (const Occurrence& occurrence : occurrences_of(design, subject->name)) {
    const bool is_chief = !chief || (chief->file == occurrence.file && chief->span == occurrence.span);
    if (occurrence.file->entry.is_file())
      mentions.push_back({{occurrence.file, occurrence.span}, !occurrence.use && is_chief});
  }
  return mentions;
}

}  // namespace opengdd
