#include "server/cli/review_forms.hpp"

#include <nlohmann/json.hpp>

#include "core/syntax/chapter.hpp"
#include "server/cli/context.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLongestExcerpt = 240;

bool has_two_sides(const Difference& difference) {
  return difference.kind == Difference::Kind::Changed || difference.kind == Difference::Kind::Renamed;
}

bool is_sentence(const Difference& difference) {
  return difference.is_prose() && difference.subject == Difference::Subject::Wording;
}

std::string excerpt_line(const Excerpt& excerpt) {
  return report_line("      {}:{}: {}", excerpt.file, excerpt.line, shortened(excerpt.text, kLongestExcerpt));
}

std::string sentence_text(const Difference& difference) {
  std::string text = report_line("  {} {}:{}", word_for(difference.kind), difference.name.file, difference.name.line);
  if (!difference.before.empty()) text += report_line("    - {}", difference.before);
  if (!difference.after.empty()) text += report_line("    + {}", difference.after);
  return text;
}

std::string difference_text(const Difference& difference, bool is_complete) {
  if (is_sentence(difference)) return sentence_text(difference);
  std::string sides = difference.before + (has_two_sides(difference) ? " -> " : "") + difference.after;
  // It may be a whole record or contract.
  if (is_complete && !has_two_sides(difference)) sides = shortened(sides, kLongestExcerpt);
  if (difference.is_prose())
    return report_line("  {}: {}", word_for(difference.kind), sides) + excerpt_line(difference.name);
  std::string text = difference.kind == Difference::Kind::Renamed
                         ? report_line("  renamed {}", sides)
                         : report_line("  {} {}: {}", word_for(difference.kind), difference.name.text, sides);
  for (const Excerpt& citation : difference.citations) text += excerpt_line(citation);
  return text;
}

std::string code_span(std::string_view text, std::size_t most = kLongestExcerpt) {
  const std::string line = one_line(shortened(text, most));
  std::size_t longest_run = 0;
  for (std::size_t at = line.find('`'); at != kNotFound; at = line.find('`', at + run_length(line, at)))
    longest_run = std::max(longest_run, run_length(line, at));
  const std::string_view padding = longest_run > 0 || line.empty() ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longest_run + 1, '`'), padding, line);
}

std::string place_span(const Excerpt& excerpt) { return code_span(fmt::format("{}:{}", excerpt.file, excerpt.line)); }

/// No line starts with a code span, since three backticks there could be taken for a fence.
std::string difference_markdown(const Difference& difference) {
  constexpr std::size_t kLongestSide = 1000;
  constexpr std::size_t kMostCitations = 5;
  const std::string old = difference.before.empty() ? "" : code_span(difference.before, kLongestSide);
  const std::string fresh = difference.after.empty() ? "" : code_span(difference.after, kLongestSide);
  const std::string sides = old + (has_two_sides(difference) ? " → " : "") + fresh;
  std::string text = fmt::format("- **{}** ", word_for(difference.kind));
  if (is_sentence(difference)) {
    text += place_span(difference.name) + '\n';
    return text + (old.empty() ? "" : "  - was " + old + '\n') + (fresh.empty() ? "" : "  - now " + fresh + '\n');
  }
  const bool shows_name = !difference.is_prose() && difference.kind != Difference::Kind::Renamed;
  text += (shows_name ? code_span(difference.name.text) + ": " : "") + sides + '\n';
  const std::vector<Excerpt> excerpts = difference.is_prose() ? std::vector{difference.name} : difference.citations;
  for (const Excerpt& excerpt : std::span(excerpts).first(std::min(excerpts.size(), kMostCitations)))
    text += fmt::format("  - at {}: {}\n", place_span(excerpt), code_span(excerpt.text));
  if (excerpts.size() > kMostCitations) text += fmt::format("  - and {} more\n", excerpts.size() - kMostCitations);
  return text;
}

}  // namespace

std::string review_text(const DesignReview& review) {
  std::string text;
  std::optional<Difference::Subject> subject;
  for (const Difference& difference : review.differences) {
    if (subject != difference.subject)
      text += fmt::format("{}{}\n", subject ? "\n" : "", heading_for(difference.subject));
    subject = difference.subject;
    text += difference_text(difference, review.is_complete);
  }
  if (!review.differences.empty()) {
    text += fmt::format("\n{}\n", count_of(review.differences.size(), "difference"));
  } else {
    text = review.is_complete ? "No difference in the design.\n"
                              : "No difference in numbers, record fields, ranges, rules or authority.\n";
  }
  if (review.other_files.empty()) return text;
  text += fmt::format("\nThese differ in ways that were not compared{}:\n",
                      review.is_complete ? "" : " (--all compares the whole design)");
  for (const std::string& path : review.other_files) text += report_line("  {}", path);
  return text;
}

std::string review_json(const DesignReview& review) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const Difference& difference : review.differences) {
    Json citations = Json::array();
    for (const Excerpt& citation : difference.citations) {
      citations.push_back({{"file", citation.file}, {"line", citation.line}, {"text", citation.text}});
    }
    list.push_back({{"subject", word_for(difference.subject)},
                    {"change", word_for(difference.kind)},
                    {"name", difference.name.text},
                    {"file", difference.name.file},
                    {"line", difference.name.line},
                    {"old", or_null(difference.before)},
                    {"new", or_null(difference.after)},
                    {"citations", std::move(citations)}});
  }
  Json report{{"differences", std::move(list)}};
  if (!review.other_files.empty()) report["not_compared"] = review.other_files;
  return indented_json(report);
}

std::string review_markdown(const DesignReview& review) {
  // GitHub refuses a comment of more than 65,536 characters.
  constexpr std::size_t kRoomForDifferences = 50'000;
  constexpr std::size_t kRoomForAll = 64'000;
  const std::size_t count = review.differences.size();
  std::string text =
      fmt::format("## Design review: {}\n", count == 0 ? "no difference" : count_of(count, "difference"));
  std::size_t shown = 0;
  for (; shown < count && text.size() < kRoomForDifferences; ++shown) {
    const Difference& difference = review.differences[shown];
    if (shown == 0 || review.differences[shown - 1].subject != difference.subject)
      text += fmt::format("\n### {}\n\n", heading_for(difference.subject));
    text += difference_markdown(difference);
  }
  if (shown < count) text += fmt::format("\nAnd {} more, which `opengdd-lsp diff --all` lists.\n", count - shown);
  if (!review.other_files.empty()) text += "\n### Not compared\n\n";
  for (const std::string& path : review.other_files) {
    if (text.size() > kRoomForAll) return text + "- and more\n";
    text += fmt::format("- **differs** {}\n", code_span(path));
  }
  return text;
}

}  // namespace opengdd
