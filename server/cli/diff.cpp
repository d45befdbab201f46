#include "server/operations/diff.hpp"
#include "core/syntax/rich_text.hpp"
#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"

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
  if (difference.subject == Difference::Subject::Picture)
    return report_line("  {} {}", word_for(difference.kind), difference.name.text);
  std::string sides = difference.before + (has_two_sides(difference) ? " -> " : "") + difference.after;
  // It may be a whole record or contract.
  if (is_complete && !has_two_sides(difference)) sides = shortened(sides, kLongestExcerpt);
  if (difference.is_prose())
    return report_line("  {}: {}", word_for(difference.kind), sides) + excerpt_line(difference.name);
  std::string text = difference.kind == Difference::Kind::Renamed
                         ? report_line("  renamed {}", sides)
                         : report_line("  {} {}{}: {}", word_for(difference.kind), difference.name.text,
                                       difference.preset.empty() ? "" : " with " + difference.preset, sides);
  for (const Excerpt& citation : difference.citations) text += excerpt_line(citation);
  return text;
}

std::string place_of_excerpt(const Excerpt& excerpt) { return fmt::format("{}:{}", excerpt.file, excerpt.line); }

void write_difference(RichText& text, const Difference& difference) {
  constexpr std::size_t kMostCitations = 5;
  text.item().strong(word_for(difference.kind)).text(" ");
  if (is_sentence(difference)) {
    text.code(place_of_excerpt(difference.name));
    if (!difference.before.empty()) text.item(1).text("was ").code(difference.before);
    if (!difference.after.empty()) text.item(1).text("now ").code(difference.after);
    return;
  }
  if (difference.subject == Difference::Subject::Picture) {
    text.code(shortened(difference.name.text, kLongestExcerpt));
    return;
  }
  if (!difference.is_prose() && difference.kind != Difference::Kind::Renamed)
    text.code(shortened(difference.name.text, kLongestExcerpt))
        .text(difference.preset.empty() ? "" : " with ")
        .code(difference.preset)
        .text(": ");
  text.code(difference.before).text(has_two_sides(difference) ? " → " : "").code(difference.after);
  const std::vector<Excerpt> excerpts = difference.is_prose() ? std::vector{difference.name} : difference.citations;
  for (const Excerpt& excerpt : std::span(excerpts).first(std::min(excerpts.size(), kMostCitations)))
    text.item(1).text("at ").code(place_of_excerpt(excerpt)).text(": ").code(shortened(excerpt.text, kLongestExcerpt));
  if (excerpts.size() > kMostCitations) text.item(1).text(fmt::format("and {} more", excerpts.size() - kMostCitations));
}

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

/// For a comment on a pull request. All of a package's text is in code spans, where it can be no link, image, tag or
/// mention.
std::string review_markdown(const DesignReview& review) {
  // GitHub refuses a comment of more than 65,536 characters.
  constexpr std::size_t kRoomForDifferences = 50'000;
  constexpr std::size_t kRoomForAll = 64'000;
  constexpr std::size_t kLongestSide = 1000;
  const std::size_t count = review.differences.size();
  RichText text(Markup::Markdown, kLongestSide);
  text.heading(2).text("Design review: ").text(count == 0 ? "no difference" : count_of(count, "difference"));
  std::size_t shown = 0;
  for (; shown < count && text.str().size() < kRoomForDifferences; ++shown) {
    const Difference& difference = review.differences[shown];
    if (shown == 0 || review.differences[shown - 1].subject != difference.subject)
      text.heading(3).text(heading_for(difference.subject));
    write_difference(text, difference);
  }
  if (shown < count)
    text.paragraph().sentence(fmt::format("And {} more, which `opengdd-lsp diff --all` lists.", count - shown));
  if (!review.other_files.empty()) text.heading(3).text("Not compared");
  for (const std::string& path : review.other_files) {
    if (text.str().size() > kRoomForAll) return text.item().text("and more").str() + '\n';
    text.item().strong("differs").text(" ").code(shortened(path, kLongestExcerpt));
  }
  return text.str() + '\n';
}

class DiffCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {
        {"OLD", &first_folder_, "The earlier package's folder. With --since, the package's own (default: this one)"},
        {"NEW", &second_folder_, "The later package's folder"},
        {"--all", &wants_all_, "Also compare wording, tests, schemas and the rest, and find renames"},
        {"--since", &revision_,
         "Compare a package with where its git history left REV, or with `REV..` itself. Implies --all", "REV"},
        json_parameter(),
        {.name = "--format",
         .target = &format_,
         .help = "How to print. markdown is for a pull request, and implies --all",
         .choices = {"text", "json", "markdown"},
         .excludes = {"--json"}}};
  }

  int run(CommandContext& context) override {
    if (revision_.has_value() == second_folder_.has_value())
      throw UsageError("diff takes two folders, OLD and NEW, or else --since REV and at most one.");
    const std::string first = first_folder_.value_or(".");
    const ComparedPackages packages =
        or_usage_error(revision_ ? context.load_since(*revision_, first) : context.load_both(first, *second_folder_));
    const DesignReview review = or_usage_error(review_of(packages, wants_all_ || format_ == "markdown"));
    const auto print_for_people = format_ == "markdown" ? review_markdown : review_text;
    context.print(wants_json() || format_ == "json" ? indented_json(wire::write(review_report(review)))
                                                    : print_for_people(review));
    return review.differences.empty() ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> first_folder_;
  std::optional<std::string> second_folder_;
  std::optional<std::string> revision_;
  std::string format_ = "text";
  bool wants_all_ = false;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace opengdd
