#include "core/format/advice/misnamed_chapters.hpp"

#include "core/format/kinds.hpp"
#include "core/format/layout.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

constexpr int kFirstFreeChapter = 6;
constexpr int kLastChapter = 99;

/// Notepad adds `.txt` unasked, and Windows then hides it.
std::size_t markdown_extension_size(std::string_view path) {
  const std::string lower = ascii_lower(path);
  for (const std::string_view extension : {".md", ".markdown", ".md.txt"}) {
    if (lower.ends_with(extension)) return extension.size();
  }
  return 0;
}

struct LooseName {
  /// Nothing when the name does not start like a chapter's: a date, a version and `3d-art` do not.
  std::optional<int> number;
  /// The rest, in lower case with hyphens.
  std::string words;
};

LooseName read_loose_name(std::string_view path) {
  const auto is_separator = [](char c) { return c == '-' || c == '_' || c == '.' || c == ' '; };
  std::string stem(path.substr(0, path.size() - markdown_extension_size(path)));
  const std::size_t digits = skip_while(stem, 0, is_digit);
  const std::size_t rest = skip_while(stem, digits, is_separator);
  const bool is_padded = stem.starts_with('0');
  LooseName name;
  if (digits > 0 && digits <= (is_padded ? 3U : 2U) && (rest > digits || is_padded) && !is_digit(peek(stem, rest))) {
    name.number = std::stoi(stem.substr(0, digits));
    stem.erase(0, rest);
  }
  std::ranges::replace_if(stem, is_separator, ' ');
  name.words = anchor_of(stem);
  return name;
}

/// The one of the five fixed chapters that has these words and is missing, or nothing.
std::string_view missing_fixed_chapter(const View& view, std::string_view words) {
  for (const std::string_view chapter : kFixedChapterFiles) {
    if (after(stem_of(chapter), '-') == words && view.entry(chapter) == nullptr) return chapter;
  }
  return "";
}

/// Files about the design, which quote it without being part of it.
bool is_companion_file(std::string_view path, std::string_view words) {
  if (std::ranges::none_of(before(path, '.'), is_lower) && is_upper(path.front())) return true;
  return path.starts_with('.') || path.starts_with('_') ||
         std::ranges::any_of(split(words, '-'), [](std::string_view word) {
           return is_one_of(word, {"readme",  "changelog", "changes",  "history", "license", "licence", "contributing",
                                   "credits", "notes",     "todo",     "agents",  "claude",  "ideas",   "feedback",
                                   "review",  "report",    "playtest", "devlog",  "draft",   "scratch"});
         });
}

std::optional<Span> first_cited_key(const Check& check) {
  const std::string_view text = check.text();
  for (const CodeSpan& code : code_spans(text)) {
    if (is_dotted(code.content.in(text)) && check.has(kKey, code.content.in(text))) return code.content;
  }
  return std::nullopt;
}

}  // namespace

bool is_loose_markdown(std::string_view path) {
  return !contains(path, "/") && markdown_extension_size(path) > 0 && !is_chapter_path(path);
}

void check_misnamed_chapter(Check& check) {
  constexpr std::string_view kExplanation =
      "so no tool reads it, and a builder may never see it. A chapter's name is two digits, a hyphen, a name and "
      "`.md`, as in 06-traps.md.";
  const LooseName name = read_loose_name(check.path());
  if (name.number || (is_among(name.words, std::array{"overview", "mechanics", "build-plan"}) &&
                      !missing_fixed_chapter(check, name.words).empty())) {
    check.report(Code::AdviceNotAChapter, {}, "{} is not quite a chapter's name, {}", check.path(), kExplanation)
        .because(MisnamedChapter{});
  } else if (const auto key = is_companion_file(check.path(), name.words) ? std::nullopt : first_cited_key(check)) {
    check
        .report(Code::AdviceNotAChapter, {}, "{} cites `{}` but is not a chapter, {}", check.path(),
                key->in(check.text()), kExplanation)
        .note(*key, "cited here")
        .because(MisnamedChapter{});
  }
}

std::string chapter_name_for(const View& view, std::string_view path) {
  const LooseName name = read_loose_name(path);
  if (const std::string_view fixed = missing_fixed_chapter(view, name.words); !fixed.empty()) return std::string(fixed);
  std::vector<int> taken{kFirstFreeChapter - 1};
  for (const std::string_view sibling : view.listing("")) {
    if (is_chapter_path(sibling)) taken.push_back(std::stoi(std::string(sibling.substr(0, 2))));
  }
  const bool keeps_number = name.number && *name.number >= kFirstFreeChapter && !is_among(*name.number, taken);
  const int number = keeps_number ? *name.number : std::ranges::max(taken) + 1;
  return number > kLastChapter ? "" : fmt::format("{:02}-{}.md", number, name.words.empty() ? "chapter" : name.words);
}

}  // namespace opengdd
