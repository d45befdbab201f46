#include "server/operations/quoting.hpp"

#include <nlohmann/json.hpp>

#include "core/diff/compare.hpp"
#include "core/language/shared_messages.hpp"

namespace opengdd {
namespace {

/// Where `words` end if they start at `offset`.
std::optional<std::size_t> end_of_words(std::string_view text, std::size_t offset, std::string_view words) {
  for (const char wanted : words) {
    const std::size_t next = is_space(wanted) ? skip_while(text, offset, is_space) : offset + 1;
    if (next == offset || (!is_space(wanted) && to_lower(peek(text, offset)) != to_lower(wanted))) return std::nullopt;
    offset = next;
  }
  return offset <= text.size() ? std::optional(offset) : std::nullopt;
}

}  // namespace

void api::to_json(nlohmann::json& json, const AnyValue& value) {
  json = nlohmann::json::parse(value.json, nullptr, false);
  if (json.is_discarded()) json = nullptr;
}

bool Quoter::hides(const File& file, std::size_t offset) {
  const auto [known, is_new] = hidden_.try_emplace(&file);
  if (is_new) known->second = hidden_spans_of(file);
  const auto next = std::ranges::partition_point(known->second, [&](Span each) { return each.end <= offset; });
  return next != known->second.end() && next->begin <= offset;
}

bool Quoter::hides(const Name& name) {
  bool is_hidden = false;
  for (const Occurrence& each : occurrences_of(design_, name)) {
    if (each.use) break;
    if (!hides(*each.file, each.span.begin)) return false;
    is_hidden = true;
  }
  return is_hidden;
}

std::string_view Quoter::text_of(const File& file) {
  const auto [known, is_new] = texts_.try_emplace(&file);
  if (is_new) known->second = blanked_text_of(file);
  return known->second;
}

Excerpt Quoter::excerpt_at(const File& file, std::size_t offset) {
  constexpr std::size_t kLongestSentence = 600;
  constexpr std::size_t kMostBytesBefore = 200;
  const auto rest_of_chapter = is_chapter(file) ? chapters_.sentences_from(file, offset) : std::span<const Sentence>();
  if (!rest_of_chapter.empty() && rest_of_chapter.front().span.touches(offset))
    return Excerpt::at(file, offset, shortened(rest_of_chapter.front().text, kLongestSentence));
  const std::string_view text = text_of(file);
  const Span line = file.buffer.line_span(file.buffer.line_of(offset));
  const std::size_t begin = skip_while(
      text, std::max<std::size_t>(line.begin + kMostBytesBefore, offset) - kMostBytesBefore, is_continuation);
  const std::string_view rest = trim(Span(std::min<std::size_t>(begin, line.end), line.end).in(text));
  return Excerpt::at(file, offset, (begin > line.begin ? "…" : "") + shortened(rest, 2 * kMostBytesBefore));
}

void Quoter::add_excerpts(std::vector<Excerpt>& excerpts, const File& file, const std::vector<std::size_t>& offsets) {
  for (const std::size_t offset : offsets) {
    if (hides(file, offset)) continue;
    Excerpt excerpt = excerpt_at(file, offset);
    if (excerpts.empty() || excerpts.back() != excerpt) excerpts.push_back(std::move(excerpt));
  }
}

std::vector<Span> Quoter::find(const File& file, std::string_view words) {
  std::vector<Span> found;
  // Most files have no match, and are spared the search for what they hide.
  const auto search = [&](std::string_view text) {
    found.clear();
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
      if (to_lower(text[offset]) != to_lower(words.front())) continue;
      if (const auto end = end_of_words(text, offset, words)) found.emplace_back(offset, *end);
    }
  };
  words = trim(words);
  if (!words.empty()) search(file.text());
  if (!found.empty()) search(text_of(file));
  return found;
}

std::vector<const File*> design_files_of(const Design& design) {
  std::vector<const File*> files;
  for (const auto& [path, file] : design.package().files()) {
    if (file->entry.is_file() && is_part_of_design(*file)) files.push_back(file.get());
  }
  return files;
}

}  // namespace opengdd
