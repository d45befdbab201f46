#include "core/format/advice/links.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/link_targets.hpp"
#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

/// Up to its `#`, which that of an entity such as `&#38;` is not.
std::string_view before_anchor(std::string_view destination) {
  std::size_t hash = destination.find('#');
  while (hash != kNotFound && peek(destination, hash - 1) == '&') hash = destination.find('#', hash + 1);
  return destination.substr(0, hash);
}

/// `path` with its accents stored as in the package's own names, which may be as one character or as two.
std::string as_stored(const View& view, const std::string& path) {
  if (std::ranges::all_of(path, is_ascii) || view.entry(path) != nullptr) return path;
  std::string stored;
  for (const std::string_view name : split(path, '/')) {
    const std::vector<std::string_view> siblings = view.listing(stored, kMostUnsortedNames);
    stored.append(stored.empty() ? "" : "/").append(name);
    const auto same = std::ranges::find(siblings, decomposed(stored), decomposed);
    if (same != siblings.end()) stored = *same;
  }
  return stored;
}

/// "damage[tier](rounded)" is no link.
bool has_file_extension(std::string_view path) {
  const std::string_view name = after_last(path, '/');
  return contains(name, ".") && is_alpha(peek(after_last(name, '.'), 0));
}

bool needs_no_link_escapes(std::string_view text) { return text.find_first_of(" \t()<>%#?:`\\") == kNotFound; }

/// Viewers also know the top of the page, and lines by number.
bool is_viewer_anchor(std::string_view anchor) {
  return anchor.empty() || anchor == "top" || (anchor[0] == 'L' && is_digit(peek(anchor, 1)));
}

class LinkChecker {
 public:
  LinkChecker(Check& check, Span destination)
      : check_(check),
        span_(destination),
        file_part_(before(before_anchor(destination.in(check.text())), '?')),
        anchor_part_(after(destination.in(check.text()).substr(file_part_.size()), '#')),
        anchor_(with_link_escapes_decoded(anchor_part_)) {}

  void run() {
    const auto path = normalized_path(file_part_.empty() ? check_.path() : with_link_escapes_decoded(file_part_));
    if (!path || path->empty() || path->starts_with("www.")) return;
    path_ = as_stored(check_, *path);
    // The format's own folders are always explored.
    const bool may_be_unexplored =
        contains(path_, "/") && !is_one_of(ascii_lower(before(path_, '/')), {kCollectionsFolder, kContractsFolder});
    if (may_be_unexplored) check_.declare(kWantedFile, path_);

    const Entry* entry = check_.entry(path_);
    // Without an extension it may be no link at all, so it counts only when it leads somewhere, as to a folder.
    if (entry == nullptr && !has_file_extension(path_)) return;
    const bool is_to_section = is_chapter_path(path_) && !is_viewer_anchor(anchor_);
    if (!file_part_.empty()) {
      check_.refer(kWantedFile, path_, Use::Prose, Span::within(check_.text(), file_part_),
                   is_to_section ? Span() : span_);
    }
    if (entry == nullptr) return report_missing_file();
    if (is_to_section && !entry->is_link && !entry->failure) check_section();
  }

 private:
  Declarations<std::string> targets_in_file(std::string_view anchor) const {
    return check_.all(kLinkTarget, anchor_letters(anchor)).in_file(path_);
  }

  /// `#notes-1` leads to a file's second heading "Notes".
  bool leads_to_repeated_heading() const {
    const std::size_t repeat = parse_unsigned(after_last(anchor_, '-')).value_or(0);
    return repeat > 0 && repeat < targets_in_file(before_last(anchor_, '-')).size();
  }

  void check_section() {
    const auto refer_to = [&](const std::string& name) {
      check_.refer(kSection, name, Use::Prose, Span::within(check_.text(), anchor_part_), span_);
    };
    const std::string section = fmt::format("{}#{}", path_, anchor_);
    if (check_.has(kSection, section)) return refer_to(section);
    const auto targets = targets_in_file(anchor_);
    if (!targets.empty()) return refer_to(fmt::format("{}#{}", path_, anchor_of(*targets.front())));
    refer_to(section);
    if (leads_to_repeated_heading()) return;

    Finding& finding = check_.report(Code::AdviceBrokenLink, span_, "{} has no heading `#{}`.",
                                     file_part_.empty() ? "This chapter" : path_, shortened(anchor_));
    if (offer_new_places(finding)) return;
    const std::string_view near = check_.nearest(kSection, section);
    if (near.starts_with(path_ + '#')) finding.suggest(fmt::format("{}{}", file_part_, near.substr(path_.size())));
  }

  /// Points at the headings of this name in other chapters. False when there are none.
  bool offer_new_places(Finding& finding) const {
    constexpr std::size_t kMostPlaces = 3;
    std::vector<std::string_view> chapters;
    auto targets = check_.all(kLinkTarget, anchor_letters(anchor_));
    while (!targets.empty() && chapters.size() < kMostPlaces) {
      const auto target = targets.front();
      const std::string_view chapter = target.path();
      targets = targets.without_first(targets.in_file(chapter).size());
      chapters.push_back(chapter);
      finding.note(check_.place_of(target), "the heading is here");
      if (!needs_no_link_escapes(chapter) || !needs_no_link_escapes(*target)) continue;
      const std::string link = fmt::format("{}#{}", chapter == check_.path() ? "" : chapter, *target);
      finding.fix(fmt::format("Change to `{}`", link), span_, link, safe_if(chapters.size() == 1 && targets.empty()));
    }
    if (!chapters.empty()) finding.message += fmt::format(" That heading is in {}.", list_of(chapters, "and"));
    return !chapters.empty();
  }

  /// The chapter under another number, or a file beside it with nearly its name.
  std::string_view likely_file() const {
    const std::vector<std::string_view> siblings = check_.listing(before_last(path_, '/'), kMostUnsortedNames + 1);
    const auto unnumbered = [](std::string_view path) {
      return path.substr(skip_while(path, 0, [](char c) { return is_digit(c) || c == '-' || c == '_'; }));
    };
    for (const std::string_view sibling : siblings) {
      if (is_chapter_path(sibling) && unnumbered(sibling) == unnumbered(path_)) return sibling;
    }
    return nearest_of(siblings, path_);
  }

  void report_missing_file() {
    Finding& finding = check_.report(Code::AdviceBrokenLink, span_,
                                     "This link leads to {}, which is not in the package.", shortened(path_));
    if (!anchor_letters(anchor_).empty() && offer_new_places(finding)) return;
    const std::string_view likely = likely_file();
    const bool would_lack_heading = is_chapter_path(likely) && !is_viewer_anchor(anchor_);
    if (needs_no_link_escapes(likely) && !would_lack_heading) {
      finding.suggest(likely, Span::within(check_.text(), file_part_));
    }
  }

  Check& check_;
  Span span_;
  std::string_view file_part_;
  std::string_view anchor_part_;
  std::string anchor_;
  std::string path_;
};

}  // namespace

const Naming kFileNaming{.section = "§1",
                         .home = [](std::string_view path) { return std::string(path); },
                         .advice = "Rename the file itself, and then correct the link."};

void check_link(Check& check, const Inline& destination) {
  const std::string_view text = destination.content.in(check.text());
  const bool is_formula =
      destination.kind == Inline::Kind::GluedDestination && !contains(text, "#") && !looks_like_file_name(text);
  if (!is_formula) LinkChecker(check, destination.content).run();
}

void check_html_links(Check& check, const Inline& tag) {
  const auto check_address = [&](std::string_view address) {
    LinkChecker(check, Span::within(check.text(), trim(address))).run();
  };
  const std::string_view text = tag.span.in(check.text());
  for (const std::string_view address : html_attributes(text, {"href", "src"})) check_address(address);
  for (const std::string_view set : html_attributes(text, {"srcset"}))
    check_address(before(before(trim(set), ','), ' '));
}

}  // namespace opengdd
