#include "core/document/page.hpp"

#include "core/diff/compare.hpp"
#include "core/document/parts.hpp"
#include "core/index/paths.hpp"
#include "core/language/report.hpp"
#include "core/language/shared_messages.hpp"
#include "core/model/chapters.hpp"
#include "core/model/collections.hpp"
#include "core/model/direction.hpp"
#include "core/model/display_names.hpp"
#include "core/model/identity.hpp"
#include "core/model/play.hpp"
#include "core/model/tests.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostErrorsShown = 50;

Datum errors_data(const Report& report, SharedMessages messages) {
  std::vector<Datum> shown;
  for (const ReportItem& item : report.findings) {
    if (item.severity != Severity::Error || shown.size() == kMostErrorsShown) continue;
    const std::string message = item.finding == nullptr ? item.message : messages.message_of(*item.finding);
    shown.push_back(Datum::group({{"file", item.file}, {"line", item.line}, {"message", message}}));
  }
  return Datum::group({{"count", report.count(Severity::Error)}, {"shown", Datum::list(std::move(shown))}});
}

Datum palette_json(const Palette& palette) {
  const auto color_json = [](const PaletteColor& color) {
    return Datum::group({{"id", color.id}, {"hex", color.hex}});
  };
  return Datum::group({{"id", palette.id}, {"colors", Datum::list_of(palette.colors, color_json)}});
}

/// What has changed since a baseline, or else why that is not known.
struct Changes {
  std::vector<Difference> differences;
  std::optional<std::string> obstacle;
};

Changes changes_since(const Baseline& baseline, const Package& package) {
  const auto unknown = [&](std::string_view when, const Failure& failure) {
    return Changes{.obstacle = fmt::format("No change is marked, because the design cannot be compared as it {}: {}",
                                           when, failure.reason)};
  };
  if (const auto present = check_comparable(package); !present) return unknown("is", present.error());
  const auto earlier = is_empty_design(*baseline.package) ? Result<>() : check_comparable(*baseline.package);
  if (!earlier) return unknown("was", earlier.error());
  Changes changes{compare_everything(*baseline.package, package)};
  changes.differences.insert(changes.differences.end(), baseline.pictures.begin(), baseline.pictures.end());
  return changes;
}

/// One side of a difference, of which the page shows all. A record is only named.
std::string shown_side(const Design& design, const Difference& difference, const std::string& side) {
  if (difference.subject != Difference::Subject::Record || !side.starts_with('{')) return side;
  const std::string_view path = difference.name.file;
  const names::Record record{std::string(collection_of(path)), std::string(stem_of(path))};
  const Datum fields = Datum::without_notes(value_of(design, record));
  return Datum::group({{"name", display_name_of(fields.value()).text()}}).as_json();
}

/// Whether a passage starts in a block of code, where no mark is Markdown.
bool is_in_code(const Design& design, const Excerpt& passage) {
  const File* chapter = design.package().file(passage.file);
  if (chapter == nullptr) return false;
  const std::size_t end = chapter->buffer.line_span(passage.line - 1).end;
  const auto lines = lines_of(Span(block_at(*chapter, end).begin, end).in(chapter->text()));
  return !lines.empty() && (!lines.back().is_prose() || lines.back().role == ChapterLine::Role::IndentedCode);
}

Datum difference_json(const Design& design, const Design& earlier, const Difference& difference) {
  constexpr std::size_t kLongestEarlierGroup = 160;
  const auto cited = [&](const std::string& text) {
    return difference.subject == Difference::Subject::Test ? with_names_cited(design, text) : text;
  };
  const std::string before = shown_side(earlier, difference, difference.before);
  const bool is_long_group = !difference.is_prose() && before.starts_with('{') && before.size() > kLongestEarlierGroup;
  const Design& home = difference.kind == Difference::Kind::Removed ? earlier : design;
  return Datum::group({{"subject", word_for(difference.subject)},
                       {"heading", heading_for(difference.subject)},
                       {"kind", word_for(difference.kind)},
                       {"name", difference.name.text},
                       {"isProse", difference.is_prose()},
                       {"isMarkdown", difference.is_prose() && !is_in_code(home, difference.name)},
                       {"isComputed", difference.is_computed},
                       {"preset", difference.preset},
                       {"before", is_long_group ? "…" : cited(before)},
                       {"after", cited(shown_side(design, difference, difference.after))}});
}

Datum since_data(const Design& design, const Baseline& baseline, const Changes& changes, const TypedPairs& answers) {
  return Datum::group(
      {{"revision", baseline.revision},
       {"obstacle", changes.obstacle},
       {"changes",
        Datum::list_of(changes.differences,
                       [&](const Difference& each) { return difference_json(design, *baseline.package, each); })},
       {"earlier", changes.differences.empty() ? Datum() : earlier_data(*baseline.package, design, answers)}});
}

}  // namespace

Page render_page(const Design& design, const PageOptions& options) {
  const Value manifest = manifest_of(design);
  const std::string title = manifest["title"].text().empty() ? "Untitled game" : manifest["title"].text();
  const Report report = package_report(design.package());
  const std::vector<Test> tests = visible_tests_of(design);
  const Changes changes = options.since ? changes_since(*options.since, design.package()) : Changes();
  HeldResults held(design, design, options.answers);
  Page page;
  const Datum data = Datum::group({
      {"title", title},
      {"manifest", Datum::without_notes(manifest)},
      {"errors", errors_data(report, SharedMessages(design.package()))},
      {"since", options.since ? since_data(design, *options.since, changes, options.answers) : Datum()},
      {"chapters", chapters_data(design, tests, changes.differences, held)},
      {"numbers", numbers_data(design, held)},
      {"rules", rules_data(design)},
      {"questions", questions_data(design, options.answers)},
      {"clocks", Datum::without_notes(clocks_of(design))},
      {"palettes", Datum::list_of(palettes_of(design), palette_json)},
      {"direction", with_names_cited(design, direction_of(design))},
      {"contracts", contracts_data(design, tests)},
      {"pictures", pictures_data(design, options.read_picture, page.notes)},
  });

  page.html = page_html(design, title, json_with_list(data, "collections", collections_json(design, held)));
  if (const std::size_t errors = report.count(Severity::Error); errors > 0) {
    page.notes.push_back(fmt::format("The design has {}, and the page says so at its top.", count_of(errors, "error")));
  }
  if (changes.obstacle) page.notes.push_back(*changes.obstacle);
  return page;
}

}  // namespace opengdd
